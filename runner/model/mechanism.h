// The ways in which mitigations are carried out, and which of them an ordinary process can time.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/state.h"

namespace mitibench::model {

/// Why a mechanism has no price.
enum class NoPrice : std::uint8_t {
  privileged,    ///< Only the kernel can do it.
  cpu_setting,   ///< It is a mode of the CPU, and not a sequence.
  built_in,      ///< It is woven into the kernel's code, and nothing turns it off.
  kernel_data,   ///< It works on data that only the kernel has.
  undescribed,   ///< The OS does not say how it is done.
  not_clearing,  ///< The kernel runs verw, but does not say that this CPU clears anything.
  replaced,      ///< The kernel still reports it, but no longer runs it.
  other_architecture,
  emulated,
  not_asked,    ///< The run's profile did not ask for prices.
  not_measured  ///< Timing it failed, or the run ended first.
};

struct Mechanism {
  std::string_view name;
  std::string_view title;
  std::string_view event;  ///< what it is paid for; empty if that is unknown
  /// The workload that times a copy of it, or else why there is none.
  std::string_view workload;
  NoPrice no_workload = NoPrice::undescribed;
  bool once_per_system_call = false;
};

/// A mechanism that runs on a machine.
struct ActiveMechanism {
  std::string name;
  std::vector<std::string> mitigations;  ///< those that it serves
  /// Why a copy cannot be timed on this machine; nothing if it can.
  std::optional<NoPrice> obstacle;

  /// Its row in the table. One that has no row gets a default, which points into `name`.
  [[nodiscard]] Mechanism row() const;
};

/// In the order of the table.
std::vector<ActiveMechanism> active_mechanisms(const State& state);

}  // namespace mitibench::model
