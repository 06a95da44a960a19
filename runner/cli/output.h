#pragma once

#include "cli/options.h"
#include "report/terminal/text_page.h"
#include "text/json.h"

namespace mitibench::cli {

/// A page that suits stdout: bold on a terminal unless NO_COLOR is set, and no wider than it.
report::TextPage new_page(std::size_t most_columns = report::TextPage::kWidth);

void print(const report::TextPage& page);
void print(const text::Json& json);

/// Prints text that is meant for other programs. A file or pipe gets it exactly. A terminal gets
/// its control characters as visible escapes, so that a name in the data cannot send it commands.
void print_data(std::string_view data);
/// The same for a file that the user named, which may be a terminal such as /dev/tty.
void write_data(const std::string& name, std::string_view data);

/// Throws InputError if -o or --junit would replace measurements, the policy, one of the `inputs`
/// or each other. Call it before anything is written.
void require_outputs(const std::string& output, const JudgingOptions& judging,
                     std::vector<std::string> inputs);

/// Says which files were written: as a "mitibench-files/1" object if `json`, else as the sentences.
void print_written(const std::vector<std::string>& files, const std::vector<std::string>& sentences,
                   bool json);

/// Prints them on stderr.
void print_warnings(const std::vector<model::Warning>& warnings);

}  // namespace mitibench::cli
