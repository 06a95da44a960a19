#include "store/selection.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <fstream>

#include "compare/grouping.h"
#include "model/side_order.h"
#include "store/privacy.h"
#include "store/result.h"
#include "text/error.h"
#include "text/files.h"
#include "text/json.h"
#include "text/strings.h"
#include "text/unicode.h"

namespace mitibench::store {
namespace {

compare::Runs runs_named(const std::string& name, const std::string& results, Library& library) {
  std::error_code ignored;
  if (std::filesystem::exists(text::to_path(name), ignored)) {
    compare::Runs runs = library.read(text::to_path(name));
    if (!runs.empty()) return runs;
    std::string message = fmt::format("the folder {} holds no results", name);
    for (const model::Warning& warning : library.warnings()) message += "\n  " + warning.message;
    throw text::InputError(message);
  }
  compare::Runs runs;
  std::set<std::string> labels;
  if (std::filesystem::is_directory(text::to_path(results), ignored)) {
    for (const model::Run* run : library.read(text::to_path(results))) {
      if (run->label.empty()) continue;
      labels.insert(run->label);
      if (run->label == name) runs.push_back(run);
    }
  }
  if (!runs.empty()) return runs;
  throw text::InputError(fmt::format(
      "'{}' is not a file, a folder, or a label in {}; {}", name, results,
      labels.empty() ? "check the path" : text::suggest(name, {labels.begin(), labels.end()})));
}

/// The last `count` parts of a path, or a label as it is.
std::string tail_of(const std::string& argument, std::size_t count) {
  std::error_code ignored;
  if (!std::filesystem::exists(text::to_path(argument), ignored)) return argument;
  std::vector<std::string> parts;
  for (const auto& part : text::to_path(publishable(argument)).lexically_normal().relative_path()) {
    if (!part.empty()) parts.push_back(text::to_utf8(part));
  }
  return text::join(
      {parts.end() - static_cast<std::ptrdiff_t>(std::min(count, parts.size())), parts.end()}, "/");
}

/// Names each side by the shortest end of its path that sets it apart. The rest may be private.
std::vector<std::string> side_names(const std::vector<std::string>& arguments) {
  const std::size_t distinct = std::set(arguments.begin(), arguments.end()).size();
  std::vector<std::string> names;
  for (std::size_t count = 1; count < 4 && std::set(names.begin(), names.end()).size() < distinct;
       ++count) {
    names.clear();
    for (const std::string& argument : arguments) names.push_back(tail_of(argument, count));
  }
  for (std::size_t i = names.size(); i-- > 1;) {
    if (std::ranges::count(names, names[i]) > 1) names[i] += fmt::format(" ({})", i + 1);
  }
  return names;
}

/// A user who imported the folder "before" under the label "before" probably means the label, whose
/// runs have a state. A path comes first all the same, so this warns of it.
void warn_of_shadowed_label(const std::string& name, const compare::Runs& runs,
                            const SideRequest& request, std::vector<model::Warning>& warnings) {
  std::error_code ignored;
  const bool raw = runs.front()->imported && runs.front()->label.empty();
  if (!raw || !std::filesystem::is_directory(text::to_path(request.results), ignored)) return;
  Library apart;  // A damaged file in the results folder must not count against this comparison.
  if (std::ranges::count(apart.read(text::to_path(request.results)), name, &model::Run::label) == 0)
    return;
  warnings.push_back({"label_shadowed",
                      fmt::format("'{}' was read as a path, though it is a label too.", name),
                      "To compare the labels, use --by label, or rename the path."});
}

/// A side for each label, if some of the runs are the sides of one file. Otherwise there are none.
std::vector<compare::Side> sides_within_files(const compare::Runs& runs) {
  std::set<std::string> files;
  for (const model::Run* run : runs) files.insert(run->file);
  std::vector<compare::Side> sides;
  if (files.size() == runs.size()) return sides;
  for (const model::Run* run : runs) {
    const std::string name = run->label.empty() ? tail_of(run->file, 1) : run->label;
    auto side = std::ranges::find(sides, name, &compare::Side::name);
    if (side == sides.end()) side = sides.insert(side, {name, {}, true});
    side->runs.push_back(run);
  }
  model::put_earliest_first(sides, &compare::Side::name);
  return sides;
}

[[noreturn]] void refuse_to_pool(const std::string& name, const std::vector<compare::Side>& sides) {
  std::vector<std::string> names;
  names.reserve(sides.size());
  for (const compare::Side& side : sides) names.push_back(side.name);
  throw text::InputError(fmt::format(
      "{} holds the sides {}, so it cannot be one side. Name it alone to compare those, add --by "
      "label to pool them with other files' sides, or import one column with --value-column",
      name, text::listed(names, 4)));
}

std::vector<compare::Side> sides_as_given(const SideRequest& request, Library& library,
                                          std::vector<model::Warning>& warnings) {
  std::vector<compare::Side> sides;
  std::set<std::string> labels;
  for (const std::string& name : side_names(request.names)) {
    compare::Runs runs = runs_named(request.names[sides.size()], request.results, library);
    if (auto within = sides_within_files(runs); !within.empty()) {
      if (request.names.size() > 1) refuse_to_pool(name, within);
      return within;
    }
    if (name == request.names[sides.size()]) warn_of_shadowed_label(name, runs, request, warnings);
    const std::string& label = runs.front()->label;
    if (!label.empty() && std::ranges::count(runs, label, &model::Run::label) == std::ssize(runs))
      labels.insert(label);
    sides.push_back({name, std::move(runs), true});
  }
  if (labels.size() == sides.size()) {
    for (compare::Side& side : sides) side.name = side.runs.front()->label;
  }
  return sides;
}

/// The keys of --by in full. A meta key or a mitigation may be given by its name alone.
std::vector<std::string> keys_of(const std::string& by, const compare::Runs& runs) {
  const std::vector<std::string> known = compare::group_keys(runs);
  std::vector<std::string> keys;
  for (const std::string& part : text::split(by, ',')) {
    const std::string key(text::trim(part));
    const std::array spellings{key, std::string(compare::kMetaPrefix) + key,
                               std::string(compare::kMitigationPrefix) + key};
    const auto* found = std::ranges::find_first_of(spellings, known);
    if (found == spellings.end()) {
      const std::string meant = text::nearest(key, known);
      throw text::InputError(fmt::format(
          "--by cannot be '{}'; {}It takes {}, a meta key of these runs, a mitigation, or a fact "
          "such as power.governor",
          key, meant.empty() ? "these runs have no such key. " : "did you mean '" + meant + "'? ",
          text::join(compare::group_keys({}), ", ")));
    }
    keys.push_back(*found);
  }
  return keys;
}

std::vector<compare::Side> sides_by_key(const SideRequest& request, Library& library,
                                        std::vector<model::Warning>& warnings) {
  const compare::Runs runs = all_runs(request.names, request.results, library);
  compare::Runs left_out;
  std::vector<compare::Side> sides = compare::group_by(runs, keys_of(request.by, runs), left_out);
  if (sides.size() < (request.may_be_one_side ? 1 : 2)) {
    throw text::InputError(fmt::format(
        "--by {0} needs runs with two different values, but {1}; measure another {0}, or choose "
        "another key",
        request.by,
        sides.empty() ? "it is unknown in all of these" : "the only one is " + sides.front().name));
  }
  if (!left_out.empty()) {
    warnings.push_back(
        {std::string(model::kLeftOut),
         fmt::format("{} left out, such as {}: the {} is unknown.",
                     text::counted(left_out.size(), "run"), left_out.front()->id, request.by),
         "Name the sides yourself to include them."});
  }
  return sides;
}

void put_baseline_first(std::vector<compare::Side>& sides, const SideRequest& request) {
  std::vector<std::string> names;
  names.reserve(sides.size());
  for (const compare::Side& side : sides) names.push_back(side.name);
  auto index = std::ranges::find(names, request.baseline) - names.begin();
  if (index == std::ssize(sides) && request.by.empty())
    index = std::ranges::find(request.names, request.baseline) - request.names.begin();
  if (index == std::ssize(sides)) {
    throw text::InputError(fmt::format("--baseline '{}' is not a side; {}", request.baseline,
                                       text::suggest(request.baseline, names)));
  }
  sides[index].moved_past = index;
  sides[index].is_chosen_baseline = true;
  std::rotate(sides.begin(), sides.begin() + index, sides.begin() + index + 1);
}

}  // namespace

compare::Runs all_runs(const std::vector<std::string>& names, const std::string& results,
                       Library& library) {
  compare::Runs runs;
  for (const std::string& name : names.empty() ? std::vector{results} : names) {
    const compare::Runs more = runs_named(name, results, library);
    runs.insert(runs.end(), more.begin(), more.end());
  }
  put_in_order(runs);
  return runs;
}

std::vector<compare::Side> sides_from(const SideRequest& request, Library& library,
                                      std::vector<model::Warning>& warnings) {
  std::vector<compare::Side> sides = request.by.empty() ? sides_as_given(request, library, warnings)
                                                        : sides_by_key(request, library, warnings);
  if (!request.baseline.empty()) put_baseline_first(sides, request);
  warnings.insert(warnings.begin(), library.warnings().begin(), library.warnings().end());
  return sides;
}

compare::Runs runs_like(const model::Run& run, const std::filesystem::path& folder,
                        Library& library) {
  compare::Runs runs;
  if (run.label.empty()) return runs;
  const std::string label = "\"label\":" + text::to_line(run.label);
  for (const auto& file : text::files_in(folder, kResultExtension)) {
    // The folder may hold thousands of results, so only those that start with the label are read.
    std::string start(4096, '\0');
    std::ifstream(file, std::ios::binary).read(start.data(), std::ssize(start));
    if (!text::contains(start, label)) continue;
    try {
      const model::Run* other = library.read(file).front();
      if (other->complete && other->label == run.label && other->machine == run.machine &&
          other->profile_name == run.profile_name)
        runs.push_back(other);
    } catch (const text::InputError&) {
      continue;
    }
  }
  put_in_order(runs);
  return runs;
}

}  // namespace mitibench::store
