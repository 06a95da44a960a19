// A campaign file, checked.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "campaign/registry.h"
#include "model/evidence.h"
#include "model/state.h"
#include "profile/node.h"

namespace mitibench::campaign {

using Words = std::vector<std::string>;

/// By key, the values of which one must hold.
using Expectations = std::map<std::string, Words>;

struct Stage {
  std::string name;
  Expectations expect;
  std::string manual;
  Words kernel_args;
  Words enter;
  Words leave;
  bool reboot = false;
  bool reversible = false;
  Words check;
  model::Strings meta;  ///< its values from a matrix
  std::vector<RegistryChange> registry;
  /// The value of each "<secret:NAME>" in its commands. These are never stored.
  model::Strings credentials;
  /// Only in a ledger that was rebuilt: nobody knows whether it is in force, so it is left before
  /// anything is measured, and then entered again if it is needed.
  bool is_in_doubt = false;

  /// Whether it takes turns with the stage before it.
  [[nodiscard]] bool alternates() const { return reversible || !kernel_args.empty(); }
  /// Whether it has a step that the campaign has no way to undo.
  [[nodiscard]] bool is_irreversible() const {
    return !alternates() && leave.empty() && (!manual.empty() || !enter.empty());
  }
  /// Whether its `enter` is taken to last only until the next boot.
  [[nodiscard]] bool enters_each_boot() const {
    return !enter.empty() && !leave.empty() && !reboot && manual.empty();
  }
};

enum class BootChoice : std::uint8_t { kexec, loader, automatic };

/// How a person tells mitibench what to do next. The guide has other ways than the command line.
struct Phrases {
  std::string go_on = "run the campaign again";
  std::string stop = "stop with 'campaign finish'";
  std::string start_afresh = "start afresh with another --out";
  std::string as_usual = "with your own settings";
};

struct Campaign {
  std::string name;
  std::string profile = "standard";
  int boots = 3;
  int runs = 2;
  double settle_ns = 120e9;
  bool attribute = false;
  std::vector<Stage> stages;
  model::Strings meta;
  BootChoice boot_method = BootChoice::kexec;
  Phrases phrases;

  [[nodiscard]] bool has_kernel_args() const;
  /// The registry values that any stage changes.
  [[nodiscard]] std::vector<RegistryName> registry_names() const;
  /// Null if there is none.
  [[nodiscard]] const Stage* find(const std::string& stage) const;
};

/// Throws InputError, with the file and line. `state` shows which keys `expect` can have here.
Campaign read_campaign(const profile::Node& root, const model::State& state,
                       bool has_kernel_arguments);

/// A baseline, a stage for each active mitigation that has a boot switch, and one with all off.
/// Throws InputError if there is none to turn off.
std::vector<Stage> attribution_stages(const model::State& state);

}  // namespace mitibench::campaign
