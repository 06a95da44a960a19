#include "os/process/shell.h"

#include "text/strings.h"

namespace mitibench::os {

std::string shell_word(const std::string& word) {
  const bool plain =
      !word.empty() && word.find_first_of(" \t\n!\"#$&'()*;<>?[\\]^`{|}~") == std::string::npos;
  return plain ? word : "'" + text::replace_all(word, "'", "'\\''") + "'";
}

std::string shell_line(const std::vector<std::string>& argv) {
  std::vector<std::string> quoted;
  quoted.reserve(argv.size());
  for (const std::string& word : argv) quoted.push_back(shell_word(word));
  return text::join(quoted, " ");
}

std::string program_word() {
  return "mitibench";
}

std::vector<std::string> expand_wildcards(const std::vector<std::string>& names) {
  return names;
}

}  // namespace mitibench::os
