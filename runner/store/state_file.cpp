#include "store/state_file.h"

#include <fmt/format.h>

#include "mitigations/pasted/pasted.h"
#include "model/json.h"
#include "store/output_files.h"
#include "store/result.h"
#include "text/error.h"
#include "text/files.h"
#include "text/strings.h"
#include "text/unicode.h"

namespace mitibench::store {

model::Evidence parse_state(const std::string& bytes, const std::string& file) {
  const std::string text = text::decode_text(bytes);
  if (model::looks_like_result(text)) return parse_result(text, file).evidence;
  text::require_unicode(bytes, file);
  try {
    const bool ours = text::trim(text).starts_with('{') && text::contains(text, "\"mitibench-");
    if (!ours) return mitigations::from_pasted(text);
    const text::Json json = text::parse_json(text);
    if (text::text_at(json, "format").value_or("").starts_with("mitibench-state/")) {
      throw text::InputError(
          "it is decoded state; 'mitibench detect --save FILE' writes the evidence");
    }
    return model::evidence_from(json);
  } catch (const text::InputError& error) {
    throw text::InputError(fmt::format("{}: {}", file, error.what()));
  }
}

model::Evidence read_state(const std::filesystem::path& file) {
  InputFile input(file);
  if (input.is_result()) return read_result(input).evidence;
  return parse_state(std::move(input).all(2 * text::kMiB), text::to_utf8(file));
}

std::string save_evidence(const model::Evidence& evidence, const std::string& name) {
  // Saving again is usual, but a mistyped name must not cost a result or the paste being read.
  constexpr std::string_view kOpening = "{\n  \"format\": \"mitibench-evidence/";
  const auto file = text::to_path(name);
  std::error_code ignored;
  const std::string earlier = std::filesystem::is_regular_file(file, ignored) ? bytes_of(file) : "";
  if (!earlier.empty() && !earlier.starts_with(kOpening)) {
    throw text::InputError(name +
                           " exists and is not saved evidence; choose another name for --save");
  }
  const std::string saved = text::to_pretty(model::as_json(evidence));
  OutputFiles files;
  std::filesystem::path copy;
  // The state before a firmware update cannot be captured again.
  if (!earlier.empty() && earlier != saved && !os::is_stream(file)) {
    copy = name_for_copy(file, earlier, file.parent_path());
    files.add(copy, earlier);
  }
  files.add_named(file, saved);
  files.commit();
  return text::to_utf8(copy);
}

}  // namespace mitibench::store
