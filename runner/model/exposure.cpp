#include "model/exposure.h"

#include <algorithm>
#include <array>

#include "text/strings.h"

namespace mitibench::model {
namespace {

constexpr std::array<std::string_view, 5> kVectorNames{"user_kernel", "user_user", "guest_host",
                                                       "guest_guest", "cross_thread"};
constexpr std::string_view kFourVectors = "user_kernel user_user guest_host guest_guest";
constexpr std::string_view kFiveVectors =
    "user_kernel user_user guest_host guest_guest cross_thread";

/// Each list in these tables is words with spaces between them.
struct Weakness {
  std::string_view name;
  std::string_view title;
  std::string_view vectors;
  std::string_view off_switches;
  std::string_view reported_as = name;  ///< the file in sysfs that says whether a CPU has it
};

constexpr auto kWeaknesses = std::to_array<Weakness>({
    {"meltdown", "Meltdown", "user_kernel", "pti=off nopti kpti=0 kpti=off"},
    {"spectre_v1", "Spectre v1", "user_kernel", "nospectre_v1"},
    {"spectre_v2", "Spectre v2", "user_kernel guest_host", "nospectre_v2 spectre_v2=off"},
    {"spectre_bhi", "Branch history injection", "user_kernel guest_host",
     "spectre_bhi=off nospectre_bhb nospectre_v2 spectre_v2=off", "spectre_v2"},
    {"spectre_v2_user", "Spectre v2 between tasks", "user_user guest_guest cross_thread",
     "spectre_v2_user=off nospectre_v2 spectre_v2=off", "spectre_v2"},
    {"indirect_target_selection", "ITS", "user_kernel guest_host",
     "indirect_target_selection=off nospectre_v2 spectre_v2=off"},
    {"retbleed", "Retbleed", "user_kernel guest_host cross_thread",
     "retbleed=off nospectre_v2 spectre_v2=off"},
    {"l1tf", "L1TF", "user_kernel guest_host cross_thread", "l1tf=off"},
    {"mds", "MDS", kFiveVectors, "mds=off"},
    {"tsx_async_abort", "TAA", kFiveVectors, "tsx_async_abort=off"},
    {"mmio_stale_data", "MMIO stale data", kFiveVectors, "mmio_stale_data=off"},
    {"gather_data_sampling", "Downfall", kFiveVectors, "gather_data_sampling=off"},
    {"reg_file_data_sampling", "RFDS", kFourVectors, "reg_file_data_sampling=off"},
    {"srbds", "SRBDS", kFourVectors, "srbds=off"},
    {"spec_rstack_overflow", "Inception", kFourVectors, "spec_rstack_overflow=off"},
    {"tsa", "TSA", kFourVectors, "tsa=off"},
    {"spec_store_bypass", "Store bypass", "user_user",
     "spec_store_bypass_disable=off nospec_store_bypass_disable ssbd=force-off"},
    {"vmscape", "VMScape", "guest_host", "vmscape=off"},
    {"microcode", "whatever only newer microcode mends", kFiveVectors, "dis_ucode_ldr"},
});

/// An argument that keeps a mitigation for only some of its vectors.
struct PartialSwitch {
  std::string_view argument;
  std::string_view weakness;
  std::string_view vectors;
};

constexpr auto kPartialSwitches = std::to_array<PartialSwitch>({
    {"tsa=vm", "tsa", "user_kernel user_user"},
    {"tsa=user", "tsa", "guest_host guest_guest"},
    {"spectre_bhi=vmexit", "spectre_bhi", "user_kernel"},
    {"indirect_target_selection=vmexit", "indirect_target_selection", "user_kernel"},
    {"spec_rstack_overflow=microcode", "spec_rstack_overflow", "user_kernel guest_host"},
    {"spec_rstack_overflow=ibpb-vmexit", "spec_rstack_overflow", "user_kernel"},
    {"kvm_intel.vmentry_l1d_flush=never", "l1tf", "guest_host"},
});

/// These keep the kernel's default, or protect more.
constexpr std::string_view kHarmless = R"(
  nosmt nosmt=force pti=on pti=auto kpti=1 kpti=on spectre_v2=on spectre_v2=auto spectre_bhi=on
  spectre_v2_user=on spectre_v2_user=auto spectre_v2_user=prctl spectre_v2_user=seccomp
  spec_store_bypass_disable=on spec_store_bypass_disable=auto spec_store_bypass_disable=prctl
  spec_store_bypass_disable=seccomp ssbd=force-on ssbd=kernel l1tf=flush l1tf=flush,nosmt l1tf=full
  l1tf=full,force l1d_flush=on mds=full mds=full,nosmt tsx=off tsx_async_abort=full
  tsx_async_abort=full,nosmt mmio_stale_data=full mmio_stale_data=full,nosmt
  reg_file_data_sampling=on gather_data_sampling=force retbleed=auto retbleed=auto,nosmt
  spec_rstack_overflow=safe-ret spec_rstack_overflow=ibpb indirect_target_selection=on
  indirect_target_selection=force tsa=on vmscape=ibpb vmscape=force)";

bool has_word(std::string_view word, std::string_view list) {
  return std::ranges::count(text::words(list), word) > 0;
}

void add_vectors(std::set<Vector>& vectors, std::string_view names, bool has_siblings = true) {
  for (std::size_t i = 0; i < kVectorNames.size(); ++i) {
    const auto vector = static_cast<Vector>(i);
    if (has_word(kVectorNames.at(i), names) && (has_siblings || vector != Vector::cross_thread))
      vectors.insert(vector);
  }
}

void lose(Exposure& exposure, const Weakness& weakness, std::string_view vectors,
          const State& machine) {
  const auto found = machine.mitigations.find(std::string(weakness.reported_as));
  const bool immune =
      found != machine.mitigations.end() &&
      (found->second.status == Protection::not_affected ||
       (weakness.name == "spectre_bhi" && text::contains(found->second.raw, "BHI: Not affected")));
  auto& titles = immune ? exposure.not_affected : exposure.lost;
  if (std::ranges::count(titles, weakness.title) == 0) titles.emplace_back(weakness.title);
  add_vectors(exposure.opens, vectors);
  // A guest cannot see its host's threads, and SMT comes back if a mitigation had turned it off.
  const bool has_siblings =
      machine.fact("cpu.smt") != Value(false) || machine.is("platform.guest") ||
      text::contains(machine.text("system.boot_arguments").value_or(""), ",nosmt");
  if (!immune) add_vectors(exposure.opens_here, vectors, has_siblings);
}

/// Reads a value such as "auto,nosmt,no_guest_host". Returns whether it is understood.
bool add_mitigations_value(Exposure& exposure, const std::string& value, const State& machine) {
  bool understood = true;
  for (const std::string& part : text::split(value, ',')) {
    const std::string vector = part.starts_with("no_") ? part.substr(3) : "";
    if (part != "off" && !has_word(vector, kFiveVectors)) {
      understood = understood && (part.empty() || part == "auto" || part == "nosmt");
      continue;
    }
    for (const Weakness& weakness : kWeaknesses) {
      if (weakness.name != "microcode" && (part == "off" || has_word(vector, weakness.vectors)))
        lose(exposure, weakness, part == "off" ? weakness.vectors : vector, machine);
    }
  }
  return understood;
}

/// Returns whether it is understood.
bool add_argument(Exposure& exposure, const std::string& typed, const State& machine) {
  const std::string name = argument_name(typed);
  const std::string argument = name + typed.substr(name.size());
  if (argument.starts_with("mitigations="))
    return add_mitigations_value(exposure, argument.substr(name.size() + 1), machine);
  bool understood = has_word(argument, kHarmless);
  const auto* partial = std::ranges::find(kPartialSwitches, argument, &PartialSwitch::argument);
  for (const Weakness& weakness : kWeaknesses) {
    const bool in_part = partial != kPartialSwitches.end() && partial->weakness == weakness.name;
    if (!in_part && !has_word(argument, weakness.off_switches)) continue;
    lose(exposure, weakness, in_part ? partial->vectors : weakness.vectors, machine);
    understood = true;
  }
  return understood;
}

}  // namespace

std::vector<std::string> names_of(const std::set<Vector>& vectors) {
  std::vector<std::string> names;
  names.reserve(vectors.size());
  for (const Vector vector : vectors)
    names.emplace_back(kVectorNames.at(static_cast<std::size_t>(vector)));
  return names;
}

std::string_view meaning_of(Vector vector) {
  constexpr std::array kMeanings{
      "a program can read the kernel's memory, and through it that of other programs",
      "a program can read the memory of another program",
      "a virtual machine can read its host's memory, and through it that of other guests",
      "a virtual machine can read the memory of another guest",
      "code can spy on whatever runs on the other thread of its core"};
  return kMeanings.at(static_cast<std::size_t>(vector));
}

void Exposure::add_vulnerability(std::string_view name, const State& machine) {
  const auto* weakness = std::ranges::find(kWeaknesses, name, &Weakness::name);
  if (weakness == kWeaknesses.end()) {
    not_understood.emplace_back(name);
  } else {
    lose(*this, *weakness, weakness->vectors, machine);
  }
}

void Exposure::add_kernel_arguments(const std::vector<std::string>& arguments,
                                    const State& machine) {
  for (const std::string& argument : arguments) {
    if (!add_argument(*this, argument, machine)) not_understood.push_back(argument);
  }
}

std::string argument_name(const std::string& argument) {
  return text::replace_all(argument.substr(0, argument.find('=')), "-", "_");
}

}  // namespace mitibench::model
