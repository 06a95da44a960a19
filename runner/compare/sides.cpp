#include "compare/sides.h"

#include <algorithm>

#include "model/side_order.h"
#include "text/strings.h"

namespace mitibench::compare {

std::string_view Side::version() const {
  return std::string_view(name).substr(0, text::contains(key, ",") ? name.find(", ") : name.size());
}

std::string_view Side::setting() const {
  return std::string_view(name).substr(version().size());
}

std::size_t Side::run_count() const {
  return runs.size() == 1 && runs.front()->imported ? std::max(runs.front()->rounds, 1)
                                                    : runs.size();
}

std::size_t Side::boots() const {
  std::set<std::string_view> known;
  for (const model::Run* run : runs) known.insert(run->boot);
  std::size_t in_tables = 0;
  for (const model::Run* run : runs) {
    if (!run->imported) continue;
    std::set<std::string_view> numbers;
    for (const model::Series& series : run->series)
      numbers.insert(series.boots.begin(), series.boots.end());
    in_tables += numbers.size() - numbers.count("");
  }
  return known.size() - known.count("") + in_tables;
}

void drop_copies(Side& side) {
  std::set<std::string> seen;
  const auto is_copy = [&](const model::Run* run) { return !seen.insert(run->origin()).second; };
  side.copies += std::erase_if(side.runs, is_copy);
}

bool have_a_run_in_common(const Runs& a, const Runs& b) {
  std::set<std::string> seen;
  for (const model::Run* run : a) seen.insert(run->origin());
  return std::ranges::any_of(b,
                             [&](const model::Run* run) { return seen.contains(run->origin()); });
}

void order_by_time(std::vector<Side>& sides) {
  std::ranges::sort(sides, [](const Side& a, const Side& b) {
    const auto time_of = [](const Side& side) {
      return std::tie(side.runs.front()->started, side.runs.front()->created_us);
    };
    return time_of(a) == time_of(b) ? text::is_earlier_version(a.name, b.name)
                                    : time_of(a) < time_of(b);
  });
  // An import's date may only say when it was imported.
  const auto is_imported = [](const Side& side) {
    return std::ranges::all_of(side.runs, &model::Run::imported);
  };
  if (std::ranges::all_of(sides, is_imported)) model::put_earliest_first(sides, &Side::name);
}

}  // namespace mitibench::compare
