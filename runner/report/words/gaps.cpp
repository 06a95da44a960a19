#include "report/words/gaps.h"

#include <fmt/format.h>

#include "report/words/names.h"
#include "text/strings.h"

namespace mitibench::report {
namespace {

std::string absence_text(const compare::Gap& gap) {
  std::vector<std::string> parts;
  for (const auto& [name, ours, theirs] : gap.contrasts)
    parts.push_back(fmt::format("{} {}, not {}", name, theirs, ours));
  if (parts.empty()) return "not measured in " + gap.side;
  return fmt::format("not measured in {}, whose nearest case has {}", gap.side,
                     text::join(parts, " and "));
}

std::string gap_text(const compare::Gap& gap, const std::string& machine) {
  using Kind = compare::Gap::Kind;
  switch (gap.kind) {
    case Kind::not_measured:
      return absence_text(gap);
    case Kind::mixed_values:
      return fmt::format("{} is {} in one run and {} in another", gap.contrasts.at(0).name,
                         gap.contrasts[0].ours, gap.contrasts[0].theirs);
    case Kind::several_fit:
      return "one run has several cases that fit what the other tool states";
    case Kind::some_runs_lack:
      return fmt::format("in only {} of {} runs of {}", gap.count, gap.total, gap.side);
    case Kind::bad_trials:
      return fmt::format(
          "{} in {}{}: {}", model::to_text(gap.example->status()),
          gap.count < gap.total ? fmt::format("{} of {} runs of ", gap.count, gap.total) : "",
          gap.side, gap.example->reason());
    case Kind::trials_gone:
      return fmt::format("a run of {} has only {} of its {} trials", gap.side, gap.count,
                         gap.total);
    case Kind::side_lacking:
      return fmt::format("{} has no runs of {}", machine, gap.side);
    case Kind::went_back:
      return fmt::format("{} went back from {} to an earlier version, so name the candidate",
                         machine, gap.side);
    case Kind::nothing_earlier:
      return fmt::format("{} has no runs to compare {} with", machine, gap.side);
    case Kind::lone_machine:
      break;
  }
  return "only one side has runs from " + machine;
}

}  // namespace

std::string reason_of(const compare::Comparison& comparison, const compare::Unmatched& item) {
  std::vector<std::string> parts;
  parts.reserve(item.gaps.size());
  for (const compare::Gap& gap : item.gaps)
    parts.push_back(gap_text(gap, machine_title(comparison, item.machine)));
  return text::join(parts, "; ");
}

}  // namespace mitibench::report
