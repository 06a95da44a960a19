#include "store/shared_result.h"

#include "model/json.h"
#include "model/result_lines.h"
#include "text/error.h"
#include "text/strings.h"

namespace mitibench::store {
namespace {

/// The header is edited and not written anew, so that it keeps what a later release has added.
void update_header(text::Json& header, const model::Run& run, const model::Redaction& redaction) {
  if (!run.profile_json.empty())
    header["profile"] = text::parse_json(redaction.profile_json(run.profile_json));
  for (std::size_t i = 0; i < run.cases.size(); ++i) {
    const model::Case& item = run.cases[i];
    text::Json& entry = header["cases"][i];
    entry["case"] = item.name;
    entry["workload"] = item.workload;
    entry["params"] = model::as_json(item.params);
    if (entry.contains("title")) entry["title"] = item.title;
    if (entry.contains("details")) entry["details"] = item.details;
  }
}

std::string redacted_line(const std::string& line, const model::Redaction& redaction) {
  text::Json json;
  try {
    json = text::parse_json(line);
  } catch (const text::InputError&) {
    return "";
  }
  if (const auto name = text::text_at(json, "case")) json["case"] = redaction.case_name(*name);
  for (const char* key : {"reason", "message", "remedy"}) {
    if (const auto words = text::text_at(json, key)) json[key] = redaction.message(*words);
  }
  return text::to_line(json) + '\n';
}

}  // namespace

std::string shareable_result(std::string_view text, model::Commands commands) {
  const std::size_t header_end = std::min(text.find('\n'), text.size());
  try {
    text::Json header = text::parse_json(text.substr(0, header_end));
    model::Run run = model::header_from(header);
    const model::Redaction redaction(run, commands);
    if (!redaction.changes_anything()) return std::string(text);
    update_header(header, run, redaction);
    std::string lines = text::to_line(header) + '\n';
    for (const std::string& line : text::split(text.substr(header_end), '\n'))
      lines += redacted_line(line, redaction);
    return lines;
  } catch (const text::Json::exception& error) {
    throw text::InputError("damaged result: " + text::describe(error));
  }
}

}  // namespace mitibench::store
