#include "store/site_runs.h"

#include <fmt/format.h>

#include <algorithm>

#include "store/library.h"
#include "store/result.h"
#include "store/shared_result.h"
#include "text/error.h"
#include "text/json.h"
#include "text/strings.h"
#include "text/unicode.h"

namespace mitibench::store {
namespace {

/// Another tool's file holds host names and paths, which importing leaves out.
void require_publishable(const model::Run& run) {
  const auto file = text::to_path(run.file);
  if (!std::filesystem::is_regular_file(file))
    throw text::InputError(run.file + " is a pipe; save the result in a file, and publish that");
  if (run.imported && !InputFile(file).is_result()) {
    throw text::InputError(
        run.file + " is another tool's file; 'mitibench import' it, and publish the result");
  }
}

/// What a result has measured, line by line, whatever its encoding or spacing. A user may edit
/// the header, and importing again may change the evidence and the warnings.
std::vector<std::string> measured_lines(const std::string& bytes) {
  std::vector<std::string> lines;
  const std::string hidden = shareable_result(text::decode_text(bytes), model::Commands::hidden);
  for (const std::string& line : text::split(hidden, '\n')) {
    const auto json = text::Json::parse(line, nullptr, false);
    const std::string type = text::text_at(json, "type").value_or("");
    if (type.empty() || type == "header" || type == "warning") continue;
    lines.push_back(type == "evidence" ? type : text::to_line(json));
  }
  return lines;
}

bool has_measurements_of(const std::string& result, const std::string& other) {
  const auto lines = measured_lines(result);
  const auto others = measured_lines(other);
  return std::ranges::mismatch(others, lines).in1 == others.end();
}

/// The result as it may be published. One with nothing to take out keeps its bytes.
std::string published_form(const std::string& bytes, model::Commands commands) {
  const std::string decoded = text::decode_text(bytes);
  std::string shared = shareable_result(decoded, commands);
  if (shared == decoded) return bytes;
  return shared;
}

/// Whether publishing `source` has made `copy`, or could have before the run ended.
bool is_made_from(const std::string& copy, const std::string& source) {
  return source.starts_with(copy) ||
         published_form(source, model::Commands::hidden).starts_with(copy) ||
         published_form(source, model::Commands::shown).starts_with(copy);
}

bool is_file_of(const std::string& name, const model::Run* run) {
  std::error_code ignored;
  return run != nullptr &&
         std::filesystem::equivalent(text::to_path(name), text::to_path(run->file), ignored);
}

}  // namespace

SiteRuns::SiteRuns(SiteFolder& site, SiteRequest request)
    : site_(site), request_(std::move(request)) {
  for (const model::Run* run : request_.sources) {
    require_publishable(*run);
    by_id_[run->id].source = run;
    // Naming a run's file and nothing else puts it back. A wildcard must not.
    if (request_.names.size() == 1 && is_file_of(request_.names.front(), run))
      site_.removed().erase(request_.data_path(*run));
  }
  read_site();
  for (const std::string& name : request_.remove) mark_removed(name);
  for (const auto& [id, copies] : by_id_) publish(copies);
  hide_all_if_any_is_hidden();
  put_in_order(runs_);
}

void SiteRuns::read_site() {
  for (const std::string& path : site_.results()) {
    try {
      const model::Run& run = owned_.emplace_back(read_result(site_.file(path)));
      if (!site_.is_listed(path) && request_.data_path(run) != path) continue;
      Copies& copies = by_id_[run.id];
      copies.paths.push_back(path);
      if (copies.published == nullptr) copies.published = &run;
    } catch (const text::InputError& error) {
      if (!site_.is_listed(path)) continue;
      site_.release_result(path, false);
      warnings_.push_back({std::string(model::kDamagedFile),
                           fmt::format("A copy on the site cannot be read: {}", error.what()),
                           "Publish the run's own file again."});
    }
  }
}

void SiteRuns::mark_removed(const std::string& name) {
  const auto stem = text::to_path(name).stem();
  bool found = false;
  for (const auto& [id, copies] : by_id_) {
    const std::string path = request_.data_path(copies.any());
    if (name == id || (!name.empty() && name == copies.any().label) ||
        stem == text::to_path(path).stem() || stem == text::to_path(id) ||
        is_file_of(name, copies.source)) {
      site_.removed().insert(path);
      found = true;
    }
  }
  if (found) return;
  throw text::InputError(fmt::format(
      "--remove '{}' is no run of this site; give a run's id or label, or the name of its page",
      name));
}

void SiteRuns::publish(const Copies& copies) {
  const auto bytes_in = [](const model::Run* run) {
    return run == nullptr ? std::string() : bytes_of(text::to_path(run->file));
  };
  const std::string source = bytes_in(copies.source);
  const bool is_outside =
      copies.source != nullptr && !site_.contains(text::to_path(copies.source->file));
  for (const std::string& path : copies.paths)
    site_.release_result(path, is_outside && is_made_from(bytes_of(site_.file(path)), source));
  if (site_.removed().contains(request_.data_path(copies.any()))) {
    left_off_.push_back(copies.any().id);
    return;
  }

  const model::Run* run = &copies.any();
  const std::string published = bytes_in(copies.published);
  if (copies.source == nullptr) {
    without_source_.push_back(run->id);
  } else if (copies.published != nullptr && !is_made_from(published, source) &&
             !has_measurements_of(source, published)) {
    run = copies.published;
    warnings_.push_back(
        {std::string(model::kDamagedFile),
         fmt::format("{} lacks measurements that the site's copy has, so the site keeps its own.",
                     copies.source->file),
         fmt::format("Restore it from {}. If that is the wrong one, take it off with --remove.",
                     run->file)});
  }
  const std::string& bytes = run == copies.source ? source : published;
  const std::string shared = published_form(bytes, request_.commands);
  if (shared != bytes)
    run = &owned_.emplace_back(parse_result(text::decode_text(shared), run->file));
  site_.write(request_.data_path(*run), shared);
  runs_.push_back(run);
}

/// A hidden case has another name, and the pages match cases by their names.
void SiteRuns::hide_all_if_any_is_hidden() {
  const auto has_hidden_case = [](const model::Run* run) {
    return std::ranges::any_of(run->cases, [](const auto& item) { return model::is_hidden(item); });
  };
  if (request_.commands == model::Commands::hidden || std::ranges::none_of(runs_, has_hidden_case))
    return;
  for (const model::Run*& run : runs_) {
    model::redact(owned_.emplace_back(*run), model::Commands::hidden);
    run = &owned_.back();
  }
}

std::vector<std::string> SiteRuns::notes() const {
  std::vector<std::string> notes;
  if (!without_source_.empty() && !request_.sources.empty()) {
    notes.push_back(fmt::format(
        "Kept {} that the site had already: {}. To take one off, give its id to --remove.",
        text::counted(without_source_.size(), "other run"), text::listed(without_source_, 3)));
  }
  if (!left_off_.empty()) {
    notes.push_back(
        fmt::format("Left off {}, as --remove asked: {}. To put one back, publish its file alone.",
                    text::counted(left_off_.size(), "run"), text::listed(left_off_, 3)));
  }
  return notes;
}

}  // namespace mitibench::store
