#include "os/process/shell.h"

#include "text/strings.h"

namespace mitibench::os {

std::string with_program_word(std::string text) {
  static const std::string word = program_word();
  text = text::replace_all(text, "'mitibench ", '\'' + word + ' ');
  // A line may have been wrapped after the name.
  text = text::replace_all(text, "'mitibench\n", '\'' + word + '\n');
  return text;
}

}  // namespace mitibench::os
