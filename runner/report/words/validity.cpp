#include "report/words/validity.h"

#include <fmt/format.h>

#include <map>

#include "figures/validity.h"
#include "report/words/fact_titles.h"
#include "text/strings.h"

namespace mitibench::report {
namespace {

std::string reasons_in_words(const figures::Validity& validity) {
  static const std::map<std::string, std::string> words{
      {"background_load", "other work took CPU time"},
      {"disk_load", "other programs kept the drives busy"},
      {"starved", "the host kept taking the CPUs away"},
      {"power_changed", "the power source or mode changed"},
      {"drive_busy", "BitLocker was converting the drive"},
      {"guest", "this is a virtual machine"},
      {"emulated", "it was emulated"},
      {"steal_time", "the host took some CPU time"},
      {"some_load", "other programs did some work"},
      {"disturbed", "one test was disturbed"},
      {"cpu_quota", "there is a CPU quota"},
      {"battery", "it ran on battery"},
      {"power_saving", "power saving was on"},
      {"throttled", "the CPU was slowed for heat"},
      {"noisy", "the machine's speed varied"},
      {"never_calm", "the core was seldom free"},
      {"not_watched", "the conditions were not watched"},
      {std::string(model::kIncomplete), "it stopped early"}};
  std::vector<std::string> reasons;
  reasons.reserve(validity.reasons.size());
  for (const std::string& code : validity.reasons) reasons.push_back(words.at(code));
  return text::listed(reasons);
}

}  // namespace

std::string grade_sentence(const compare::Runs& runs) {
  const figures::Validity validity = figures::validity_of(runs);
  if (validity.grade == figures::Grade::good)
    return "Good: nothing was seen that moves the figures.";
  return fmt::format("{}: {}.",
                     validity.grade == figures::Grade::rough ? "Rough, but it counts" : "Spoiled",
                     reasons_in_words(validity));
}

std::string validity_sentence(const compare::Runs& runs) {
  if (figures::validity_of(runs).grade != figures::Grade::spoiled) return grade_sentence(runs);
  return grade_sentence(runs) +
         " Its speeds earn no verdict, so measure again when that has ended. Prices and what each "
         "switch costs still hold, because they are measured in turns.";
}

std::string spoilers_of(const model::Run& run) {
  const figures::Validity validity = figures::validity_of(run);
  std::vector<std::string> lines;
  for (const model::Warning& warning : run.warnings) {
    if (validity.reasons.contains(warning.code))
      lines.push_back(warning.message + ' ' + warning.remedy);
  }
  return text::join(lines, "\n");
}

std::string spoiled_sides(const compare::Section& section) {
  std::vector<std::string> parts;
  for (const auto& [name, runs] :
       {std::pair(&section.against, &section.before), std::pair(&section.side, &section.after)}) {
    const figures::Validity validity = figures::validity_of(*runs);
    if (validity.grade == figures::Grade::spoiled)
      parts.push_back(
          fmt::format("“{}” is spoiled, because {}", *name, reasons_in_words(validity)));
  }
  return text::join(parts, "; and ");
}

std::string changed_conditions(const std::vector<compare::Difference>& differences) {
  std::vector<std::string> parts;
  for (const compare::Difference& difference : differences) {
    if (!difference.is_condition) continue;
    const std::string title = fact_title(difference.key);
    parts.push_back(difference.before == difference.after
                        ? fmt::format("“{}” varies between {}", title,
                                      text::replace_all(difference.before.value(), " / ", " and "))
                        : fmt::format("“{}” went from {} to {}", title, difference.before.value(),
                                      difference.after.value()));
  }
  return text::listed(parts);
}

std::vector<std::string> doubts_about(const compare::Section& section) {
  std::vector<std::string> sentences;
  if (section.is_spoiled) {
    const bool is_past = figures::validity_of(section.before).grade == figures::Grade::spoiled &&
                         std::ranges::count(section.differences, "firmware.bios_version",
                                            &compare::Difference::key) > 0;
    sentences.push_back(
        fmt::format("There is no verdict: {}. {}", spoiled_sides(section),
                    is_past ? "The baseline can be measured again only with its own BIOS."
                            : "Measure again when that has ended."));
  }
  if (const std::string changed = changed_conditions(section.differences); !changed.empty()) {
    sentences.push_back(fmt::format(
        "The conditions differ between the sides: {}. So no cause can be named for any change.",
        changed));
  }
  return sentences;
}

std::string after_doubts(const compare::Section& section, const std::string& text) {
  std::vector<std::string> sentences = doubts_about(section);
  sentences.push_back(text);
  return text::join(sentences, " ");
}

}  // namespace mitibench::report
