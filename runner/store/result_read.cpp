#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "mitigations/decode.h"
#include "model/json.h"
#include "model/run_builder.h"
#include "model/trial_json.h"
#include "store/result.h"
#include "text/error.h"
#include "text/strings.h"
#include "text/unicode.h"

namespace mitibench::store {
namespace {

/// Hands a result's lines to a RunBuilder, and decodes the evidence in them afresh.
class Reader {
 public:
  explicit Reader(std::string file) : file_(std::move(file)) {}

  /// `text` holds whole lines, except that the file's last line may be torn.
  void take_lines(std::string_view text) {
    while (!text.empty()) {
      const auto end = text.find('\n');
      const std::string_view line = text::trim(text.substr(0, end));
      text.remove_prefix(end == std::string_view::npos ? text.size() : end + 1);
      ++line_number_;
      if (!line.empty()) take_line(line);
    }
  }

  model::Run finish() && {
    model::Run run = std::move(builder_.value()).take();
    run.file = file_;
    return run;
  }

 private:
  void take_line(std::string_view line) {
    if (!torn_line_error_.empty()) throw text::InputError(torn_line_error_);
    bool parsed = true;
    try {
      if (builder_ && take_trial(line)) return;
      parsed = false;
      const text::Json json = text::parse_json(line);
      parsed = true;
      take(json);
    } catch (const text::InputError& error) {
      const std::string message = fmt::format("{}:{}: {}", file_, line_number_, error.what());
      if (parsed || !builder_) throw text::InputError(message);
      torn_line_error_ = message;
    } catch (const text::Json::exception& error) {
      throw text::InputError(
          fmt::format("{}:{}: damaged result: {}", file_, line_number_, text::describe(error)));
    }
  }

  /// Returns whether the line was a trial.
  bool take_trial(std::string_view line) {
    std::optional<model::Trial> trial = trials_.parse(line);
    if (!trial) return false;
    // Only a series' first good trial gives it its tag.
    if (builder_->is_first_of_series(*trial))
      trial->tag = mitigations::case_tag(builder_->run().state.tag, trial->task);
    builder_->add_trial(*trial);
    return true;
  }

  void take(const text::Json& line) {
    if (!builder_) {
      model::Run header = model::header_from(line);
      static const model::State unknown = mitigations::decode({});
      header.state = unknown;
      builder_.emplace(std::move(header));
      return;
    }
    const std::string type = text::text_at(line, "type").value_or("");
    if (type == "header")
      throw text::InputError("a second run starts here; keep one run to a file");
    if (type == "evidence") {
      const model::Evidence evidence = model::evidence_from(line);
      builder_->set_evidence(evidence, mitigations::decode(evidence));
    }
    if (type == "warning")
      builder_->add_warning(model::warning_from(line), text::text_at(line, "case").value_or(""));
    if (type == "trial") throw text::InputError("damaged result: a trial has too large a number");
    if (type == "price") builder_->add_price_trial(model::price_trial_from(line));
    if (type == "timeline") {
      builder_->add_timeline(model::timeline_from(line), line.at("case").get<std::string>(),
                             line.at("variant").get<std::string>());
    }
    if (type == "stop") builder_->set_stop(model::stop_from(line));
    if (type == "sensors") builder_->set_sensors(model::sensors_from(line));
    if (type == "end") builder_->mark_complete();
  }

  std::string file_;
  std::size_t line_number_ = 0;
  /// About a line that is not JSON. It is thrown only if another line follows.
  std::string torn_line_error_;
  model::TrialParser trials_;
  std::optional<model::RunBuilder> builder_;
};

[[noreturn]] void refuse_as_no_result(const std::string& file) {
  throw text::InputError(
      fmt::format("{} is not a mitibench result; name a .jsonl file that 'run' wrote", file));
}

}  // namespace

model::Run parse_result(std::string_view text, const std::string& file) {
  if (!model::looks_like_result(text)) refuse_as_no_result(file);
  Reader reader(file);
  reader.take_lines(text);
  return std::move(reader).finish();
}

model::Run read_result(InputFile& input) {
  if (!input.is_result()) {
    text::require_unicode(input.first(2), input.name());
    refuse_as_no_result(input.name());
  }
  Reader reader(input.name());
  for (std::string lines = input.next_lines(); !lines.empty(); lines = input.next_lines())
    reader.take_lines(lines);
  return std::move(reader).finish();
}

model::Run read_result(const std::filesystem::path& file) {
  InputFile input(file);
  return read_result(input);
}

}  // namespace mitibench::store
