// What turning a mitigation off exposes, in the attack vectors of Linux's
// Documentation/admin-guide/hw-vuln/attack_vector_controls.rst.
#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "model/state.h"

namespace mitibench::model {

enum class Vector : std::uint8_t { user_kernel, user_user, guest_host, guest_guest, cross_thread };

/// The kernel's names for them.
std::vector<std::string> names_of(const std::set<Vector>& vectors);
/// "a program can read the memory of another program".
std::string_view meaning_of(Vector vector);

struct Exposure {
  /// The common names of the vulnerabilities that lose their mitigation, or a part of it.
  std::vector<std::string> lost;
  /// The same for those that the machine's CPU is known not to have.
  std::vector<std::string> not_affected;
  std::set<Vector> opens;       ///< on a CPU that has all of them
  std::set<Vector> opens_here;  ///< What the machine does not report counts as affecting it.
  std::vector<std::string> not_understood;

  /// Adds a vulnerability, by its name in sysfs.
  void add_vulnerability(std::string_view name, const State& machine);
  void add_kernel_arguments(const std::vector<std::string>& arguments, const State& machine);
};

/// "mds" for "mds=off". The kernel takes '-' and '_' in a name as the same.
std::string argument_name(const std::string& argument);

}  // namespace mitibench::model
