#include "os/hardware/cpus.h"

#include <set>

#include "text/strings.h"

namespace mitibench::os {

model::Strings count_cpus() {
  model::Strings values{{"process.cpus", std::to_string(allowed_cpus().size())}};
  const std::vector<Cpu>& cpus = all_cpus();
  if (cpus.empty()) return values;
  std::set<int> cores;
  std::map<int, int> of_kind;
  for (const Cpu& cpu : cpus) {
    cores.insert(cpu.core);
    ++of_kind[cpu.kind];
  }
  std::vector<std::string> counts;
  counts.reserve(of_kind.size());
  for (const auto& [kind, count] : of_kind) counts.push_back(std::to_string(count));
  values["cpu.logical"] = std::to_string(cpus.size());
  values["cpu.cores"] = std::to_string(cores.size());
  values["cpu.kinds"] = text::join(counts, ",");
  if (const std::size_t sockets = count_sockets()) values["cpu.sockets"] = std::to_string(sockets);
  return values;
}

}  // namespace mitibench::os
