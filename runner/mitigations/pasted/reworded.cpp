// The Phoronix Test Suite and inxi quote the kernel's lines in words of their own. This file turns
// them back into what grep prints.
#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "mitigations/catalogue.h"
#include "mitigations/linux_lines.h"
#include "mitigations/pasted/pasted.h"
#include "text/strings.h"

namespace mitibench::mitigations {
namespace {

std::string grep_line(std::string_view name, std::string_view value) {
  return fmt::format("vulnerabilities/{}:{}", name, text::trim(value));
}

std::string in_kernel_words(std::string note) {
  for (const auto& [theirs, ours] :
       model::Strings{{"Mitigation of", "Mitigation:"},
                      {"SSB disabled", "Speculative Store Bypass disabled"},
                      {"Clear buffers", "Clear CPU buffers"},
                      {" plus ", " + "}})
    note = text::replace_all(note, theirs, ours);
  return note;
}

/// The name that stands before the colon at `colon`, if it is a mitigation's as sysfs spells it.
std::string name_before(const std::string& line, std::size_t colon) {
  const auto start = line.find_last_not_of("abcdefghijklmnopqrstuvwxyz0123456789_", colon - 1) + 1;
  const std::string name = line.substr(start, colon - start);
  const bool listed = start >= 2 && line.compare(start - 2, 2, "+ ") == 0 &&
                      starts_as_status(in_kernel_words(line.substr(colon + 2, 40)));
  return is_catalogued(name) || listed ? name : "";
}

/// Splits "Security: mds: Not affected + meltdown: Mitigation of PTI" before each name.
void add_phoronix_lines(const std::string& line, std::vector<std::string>& lines) {
  std::string name;
  std::size_t start = 0;
  const auto add = [&](std::size_t end) {
    std::string piece = line.substr(start, end - start);
    piece.erase(piece.find_last_not_of("+ ") + 1);
    lines.push_back(name.empty() ? in_kernel_words(piece)
                                 : grep_line(name, in_kernel_words(piece)));
  };
  for (auto colon = line.find(": ", 1); colon != std::string::npos;
       colon = line.find(": ", colon + 1)) {
    const std::string next = name_before(line, colon);
    if (next.empty()) continue;
    if (!name.empty()) add(colon - next.size());
    name = next;
    start = colon + 2;
  }
  add(line.size());
}

/// Splits "Type: mds status: Not affected Type: meltdown mitigation: PTI" before each "Type:".
void add_inxi_lines(const std::string& line, std::vector<std::string>& lines) {
  const auto entries = text::split(text::replace_all(line, "Type: ", "\n"), '\n');
  lines.push_back(entries.front());
  for (std::size_t i = 1; i < entries.size(); ++i) {
    const std::vector<std::string> words = text::words(entries[i]);
    if (words.size() < 2 || (words[1] != "status:" && words[1] != "mitigation:")) {
      lines.push_back("Type: " + entries[i]);
      continue;
    }
    std::string value = text::join({words.begin() + 2, words.end()}, " ");
    // inxi removes the word "Mitigation" wherever it stands.
    if (words[1] == "mitigation:") value.insert(0, "Mitigation: ");
    if (value.starts_with("KVM: ") && !starts_as_status(value)) value.insert(5, "Mitigation: ");
    lines.push_back(grep_line(words[0], value));
  }
}

/// inxi wraps its lines between any two words, even those that come before a value.
std::vector<std::string> with_whole_inxi_heads(const std::vector<std::string>& lines) {
  std::vector<std::string> joined;
  for (const std::string& line : lines) {
    const std::string_view start = text::trim(line);
    const bool continues =
        !joined.empty() &&
        (joined.back().ends_with("Type:") || joined.back().ends_with(" status:") ||
         joined.back().ends_with(" mitigation:") || start.starts_with("status:") ||
         start.starts_with("mitigation:"));
    if (continues) {
      joined.back() += ' ' + std::string(start);
    } else {
      joined.push_back(line);
    }
  }
  return joined;
}

/// Splits "mds:Not affected meltdown:Mitigation: PTI", whose line ends were lost, before each name.
void add_joined_lines(const std::string& line, std::vector<std::string>& lines) {
  constexpr std::string_view kGaps = " ,;|";
  // The next name may follow a status of one or two words.
  const auto is_status_after = [&](std::size_t colon) {
    const std::vector<std::string> words = text::words(line.substr(colon + 1, 40));
    return !words.empty() && (starts_as_status(words[0]) ||
                              (words.size() > 1 && starts_as_status(words[0] + ' ' + words[1])));
  };
  std::size_t start = 0;
  for (auto colon = line.find(':', line.find(':') + 1); colon != std::string::npos;
       colon = line.find(':', colon + 1)) {
    const auto gap = line.find_last_not_of("abcdefghijklmnopqrstuvwxyz0123456789_./", colon - 1);
    const std::string name = text::split(line.substr(gap + 1, colon - gap - 1), '/').back();
    if (gap == std::string::npos || !text::contains(kGaps, line.substr(gap, 1)) ||
        !(is_catalogued(name) || text::contains(name, "_")) || !is_status_after(colon))
      continue;
    const std::string piece = line.substr(start, gap - start);
    lines.push_back(piece.substr(0, piece.find_last_not_of(kGaps) + 1));
    start = gap + 1;
  }
  lines.push_back(line.substr(start));
}

/// Until 2019 the notes listed only the means, without names: "KPTI + PTE Inversion".
model::Strings unnamed_phoronix_notes(const std::string& notes) {
  constexpr auto kSigns = std::to_array<std::pair<std::string_view, const char*>>(
      {{"KPTI", "meltdown"},
       {"PTE Inversion", "l1tf"},
       {"SSB disabled", "spec_store_bypass"},
       {"__user pointer", "spectre_v1"},
       {"Load fences", "spectre_v1"},
       {"etpoline", "spectre_v2"},
       {"IBRS", "spectre_v2"},
       {"Clear buffers", "mds"},
       {"Clear CPU buffers", "mds"}});
  model::Strings values;
  for (const std::string& note : text::split(text::replace_all(notes, " + ", "\n"), '\n')) {
    const auto* sign = std::ranges::find_if(
        kSigns, [&](const auto& one) { return text::contains(note, one.first); });
    if (sign == kSigns.end()) {
      if (!note.empty() && note != "SELinux") values["error.vuln.other"] = not_understood(note);
      continue;
    }
    const std::string words = in_kernel_words(
        text::replace_all(text::replace_all(note, "KPTI", "PTI"), " Protection", ""));
    values.emplace(fmt::format("vuln.{}", sign->second),
                   starts_as_status(words) ? words : "Mitigation: " + words);
    values.emplace(fmt::format("partial.vuln.{}", sign->second), "1");
  }
  return values;
}

}  // namespace

std::vector<std::string> in_grep_form(const std::vector<std::string>& lines) {
  const auto any_has = [&](std::string_view words) {
    return std::ranges::any_of(
        lines, [&](const std::string& line) { return text::contains(line, words); });
  };
  const bool is_inxi = any_has("Type:") && (any_has(" status: ") || any_has(" mitigation: "));
  const bool is_phoronix =
      any_has(": Mitigation of ") || any_has("+ meltdown: ") || any_has("+ spectre_v2: ");
  std::vector<std::string> rewritten;
  for (const std::string& line : is_inxi ? with_whole_inxi_heads(lines) : lines) {
    if (is_inxi && text::contains(line, "Type: ")) {
      add_inxi_lines(line, rewritten);
    } else if (is_phoronix && line.size() < 10'000 && !text::contains(line, "vulnerabilities/")) {
      add_phoronix_lines(line, rewritten);
    } else {
      add_joined_lines(line, rewritten);
    }
  }
  return rewritten;
}

model::Strings phoronix_report(const std::string& notes) {
  if (notes.size() >= 10'000) return {};
  std::vector<std::string> lines;
  add_phoronix_lines(notes, lines);
  model::Strings values = linux_report(lines);
  if (values.empty()) values = unnamed_phoronix_notes(notes);
  if (!values.empty()) values["error.vuln"] = kNotInPaste;
  return values;
}

}  // namespace mitibench::mitigations
