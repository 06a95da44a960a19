#include "report/terminal/state.h"

#include <fmt/format.h>

#include <array>

#include "text/strings.h"
#include "text/units.h"

namespace mitibench::report {
namespace {

std::string yes_no(const model::Value& value) {
  const auto* flag = std::get_if<bool>(&value);
  if (flag == nullptr) return model::to_text(value);
  return *flag ? "yes" : "no";
}

std::string mechanisms_or_reason(const model::Mitigation& mitigation) {
  std::string text = text::replace_all(text::join(mitigation.mechanisms, ", "), "_", " ");
  if (!mitigation.reason.empty()) text += (text.empty() ? "" : "; ") + mitigation.reason;
  if (text.empty() && mitigation.status != model::Protection::not_affected) return mitigation.raw;
  return text;
}

/// Empty for a CPU that is not affected.
std::string_view summary_label(model::Protection status) {
  // In the order of Protection.
  constexpr std::array kLabels{"Unknown", "", "On", "Partly on", "On request", "Unprotected"};
  return kLabels.at(static_cast<std::size_t>(status));
}

/// A note for a mitigation whose code runs, and so costs time, although its status does not say so.
std::string runs_anyway(const model::Mitigation& mitigation) {
  const bool is_on = mitigation.status == model::Protection::mitigated ||
                     mitigation.status == model::Protection::partial;
  return mitigation.active == true && !is_on ? " (its mitigation runs all the same)" : "";
}

}  // namespace

std::string show_status(const model::Mitigation& mitigation) {
  const std::string_view label = summary_label(mitigation.status);
  return label.empty() ? "Not affected" : std::string(label);
}

std::string show_mitigation(const model::Mitigation& mitigation) {
  const std::string how = mechanisms_or_reason(mitigation);
  return show_status(mitigation) + (how.empty() ? "" : " (" + how + ')');
}

std::string show_mitigation(const std::vector<const model::Run*>& runs, const std::string& name) {
  std::set<std::string> states;
  for (const model::Run* run : runs) {
    const auto found = run->state.mitigations.find(name);
    if (found != run->state.mitigations.end()) states.insert(show_mitigation(found->second));
  }
  return states.empty() ? "Unknown" : text::join({states.begin(), states.end()}, " / ");
}

std::string show_fact(const model::Fact& fact) {
  if (const auto quantity = model::with_unit(fact)) return *quantity;
  const auto* number = std::get_if<std::int64_t>(&fact.value);
  if (number != nullptr && fact.key.ends_with("_bytes"))
    return text::format_bytes(static_cast<double>(*number));
  const std::string text = yes_no(fact.value);
  return text.empty() ? "none" : text;
}

std::string machine_line(const model::State& state) {
  std::vector<std::string> parts{state.text("cpu.name").value_or("unknown CPU")};
  const auto kernel = state.text("system.kernel");
  parts.push_back(state.text("system.name").value_or(state.os.empty() ? "unknown OS" : state.os) +
                  (kernel ? fmt::format(" ({})", *kernel) : ""));
  parts.push_back("BIOS " + model::to_text(state.fact("firmware.bios_version")));
  const bool doubtful = state.text("firmware.microcode") &&
                        state.fact("firmware.microcode_trusted") == model::Value{false};
  parts.push_back("microcode " + model::to_text(state.fact("firmware.microcode")) +
                  (doubtful ? " (untrusted)" : ""));
  return text::join(parts, ", ");
}

std::string protection_sentence(const model::State& state) {
  using model::Protection;
  std::map<Protection, std::vector<std::string>> titles;
  for (const auto& [name, mitigation] : state.mitigations)
    titles[mitigation.status].push_back(mitigation.title);
  if (titles[Protection::unknown].size() == state.mitigations.size()) return "";
  std::vector<std::string> parts;
  for (const auto& [status, words] : {std::pair(Protection::vulnerable, "open to"),
                                      std::pair(Protection::partial, "partly open to"),
                                      std::pair(Protection::mitigated, "guarded against"),
                                      std::pair(Protection::opt_in, "guarded on request against"),
                                      std::pair(Protection::unknown, "silent about")}) {
    if (!titles[status].empty())
      parts.push_back(fmt::format("{} {}", words, text::listed(titles[status], 4)));
  }
  const auto has = [&](Protection status) { return !titles[status].empty(); };
  const char* grade = has(Protection::unknown) ? "Protected as far as is known" : "Protected";
  if (has(Protection::vulnerable) || has(Protection::partial))
    grade =
        has(Protection::mitigated) || has(Protection::partial) ? "Partly protected" : "Unprotected";
  return fmt::format(
      "{}: the system is {}.", grade,
      parts.empty() ? "affected by no flaw that it knows of" : text::join(parts, "; "));
}

void write_state_summary(Page& page, const model::State& state) {
  page.heading("Mitigations: " + state.tag);
  std::map<std::string_view, std::vector<std::string>> titles;
  std::size_t listed = 0;
  for (const auto& [name, mitigation] : state.mitigations) {
    const std::string note = runs_anyway(mitigation);
    const auto label = summary_label(mitigation.status);
    if (label.empty() && note.empty()) continue;
    titles[label].push_back(mitigation.title + note);
    ++listed;
  }
  for (const char* label : {"On", "Partly on", "On request", "Unprotected", "Unknown"}) {
    if (titles.contains(label)) page.field(label, text::join(titles[label], ", "));
  }
  if (listed < state.mitigations.size())
    titles[""].push_back(text::counted(state.mitigations.size() - listed, "other"));
  if (titles.contains("")) page.field("Not affected", text::join(titles[""], ", "));
}

namespace {

/// Writes the facts that are known, and then the unknown ones, grouped by the reason.
void write_facts(Page& page, const model::State& state) {
  Table known{{{"Fact"}, {"Value"}}};
  std::map<std::string, std::vector<std::string>> unknown;
  for (const model::Fact& fact : state.facts) {
    if (model::is_known(fact.value)) {
      known.rows.push_back({fact.key, show_fact(fact)});
    } else {
      unknown[fact.why_unknown].push_back(fact.key);
    }
  }
  if (known.rows.size() < 2) return;  // Pasted state has only mitigations.
  page.heading("Machine");
  page.table(known);
  if (!unknown.empty()) page.heading("Unknown");
  for (const auto& [reason, keys] : unknown) {
    page.paragraph(fmt::format("{}: {}", text::join(keys, ", "), reason), 2);
  }
}

}  // namespace

void write_state(Page& page, const model::State& state) {
  page.heading("Mitigations: " + state.tag);
  Table mitigations{{{"Name"}, {"Known as"}, {"Status"}, {"Active"}, {"How"}}};
  for (const auto& [name, mitigation] : state.mitigations) {
    mitigations.rows.push_back({name, mitigation.title, show_status(mitigation),
                                mitigation.active ? yes_no(*mitigation.active) : "unknown",
                                mechanisms_or_reason(mitigation)});
  }
  page.table(mitigations);
  page.paragraph("Active: its code runs for an ordinary process, so it can cost time.", 2);

  write_facts(page, state);

  if (!state.actions.empty()) page.heading("Suggested actions");
  for (const std::string& action : state.actions) page.paragraph(action, 2);
}

}  // namespace mitibench::report
