// What a site shows of one machine.
#pragma once

#include <optional>
#include <string>

#include "compare/comparison.h"
#include "report/html/html_page.h"

namespace mitibench::report {

struct SiteMachine {
  compare::Runs runs;  ///< the earliest first
  std::string name;    ///< No other machine of the site has it.
  std::string path;    ///< of its page, from the top of the site
  /// Each state of firmware and mitigations that it has had, in the order of their first runs.
  std::vector<compare::Side> versions;
  std::optional<compare::Comparison> history;      ///< if it has a step, a slide or a shift
  std::optional<compare::Comparison> attribution;  ///< of its latest campaign of that kind

  /// The runs of the version that it had last.
  [[nodiscard]] const compare::Side& latest() const;
};

/// Groups the runs by machine, and judges each machine's history by itself.
std::vector<SiteMachine> site_machines(const compare::Runs& runs);

/// "BIOS F.42, microcode 0xf0", leaving out what is unknown.
std::string firmware_of(const model::Run& run);

/// From the top of the site.
std::string run_path(const model::Run& run);

HtmlPage machine_page(const SiteMachine& machine);

/// " (mitigations=off)", or nothing if no boot argument bears on the figures.
std::string boot_arguments_note(const model::Run& run);

}  // namespace mitibench::report
