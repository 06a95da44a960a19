#include "cli/output.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

#include "os/console.h"
#include "os/process/shell.h"
#include "store/output_files.h"
#include "store/overwrite.h"
#include "text/error.h"
#include "text/unicode.h"

namespace mitibench::cli {
namespace {

/// Replaces each control character but the line feed with a \u escape, which keeps JSON valid.
std::string escape_controls(std::string_view utf8) {
  std::string escaped;
  for (std::size_t i = 0; i < utf8.size(); ++i) {
    const auto byte = static_cast<unsigned char>(utf8[i]);
    const auto next = static_cast<unsigned char>(i + 1 < utf8.size() ? utf8[i + 1] : 0);
    if (byte == 0xC2 && next >= 0x80 && next < 0xA0) {  // U+0080 to U+009F
      escaped += fmt::format("\\u{:04x}", next);
      ++i;
    } else if ((byte < 0x20 && byte != '\n') || byte == 0x7F) {
      escaped += fmt::format("\\u{:04x}", byte);
    } else {
      escaped += utf8[i];
    }
  }
  return escaped;
}

}  // namespace

report::TextPage new_page(std::size_t most_columns) {
  const int columns = os::terminal_columns(os::Stream::out);
  if (columns == 0) return report::TextPage(false, most_columns);
  const char* no_colour = std::getenv("NO_COLOR");
  return report::TextPage(no_colour == nullptr || *no_colour == '\0',
                          std::clamp<std::size_t>(columns, 80, most_columns));
}

void print(const report::TextPage& page) {
  os::print(os::Stream::out, os::with_program_word(page.text()));
}

void print(const text::Json& json) {
  print_data(text::to_pretty(json));
}

void print_data(std::string_view data) {
  if (os::is_terminal(os::Stream::out)) {
    os::print(os::Stream::out, escape_controls(data));
  } else {
    os::print(os::Stream::out, data);
  }
}

void write_data(const std::string& name, std::string_view data) {
  const auto file = text::to_path(name);
  std::error_code ignored;
  if (std::filesystem::is_character_file(file, ignored)) {
    store::write_output(file, escape_controls(data));
  } else {
    store::write_output(file, data);
  }
}

void require_outputs(const std::string& output, const JudgingOptions& judging,
                     std::vector<std::string> inputs) {
  inputs.push_back(judging.policy);
  if (!output.empty()) store::require_replaceable(output, inputs);
  if (!judging.junit.empty()) store::require_replaceable(judging.junit, inputs, "--junit");
  if (store::is_one_file(text::to_path(output), text::to_path(judging.junit))) {
    throw text::InputError(fmt::format("-o {} and --junit {} are one file; give each its own name",
                                       output, judging.junit));
  }
}

void print_warnings(const std::vector<model::Warning>& warnings) {
  report::TextPage page;
  page.warnings(warnings);
  os::print(os::Stream::err, os::with_program_word(page.text()));
}

void print_written(const std::vector<std::string>& files, const std::vector<std::string>& sentences,
                   bool json) {
  if (json) {
    text::Json object;
    object["format"] = "mitibench-files/1";
    object["files"] = files;
    object["notes"] = sentences;
    print(object);
    return;
  }
  report::TextPage page = new_page();
  for (const std::string& sentence : sentences) page.paragraph(sentence);
  print(page);
}

}  // namespace mitibench::cli
