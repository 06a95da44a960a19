// What lscpu, inxi and /proc/cpuinfo say about the CPU itself. None of it goes into the tag.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>

#include "mitigations/pasted/pasted.h"
#include "text/strings.h"

namespace mitibench::mitigations {
namespace {

/// Each key has its labels, with a bar on each side: English, /proc/cpuinfo's, and translations.
constexpr auto kCpuLabels = std::to_array<std::pair<const char*, std::string_view>>({
    {"cpu.arch",
     "|Architecture|Architektur|Architektura|Arquitectura|Arquitetura|Architettura|Архитектура|"
     "架构|アーキテクチャ|"},
    {"cpu.vendor",
     "|Vendor ID|vendor_id|Anbieterkennung|Identifiant constructeur|ID de fabricante|ID de "
     "fornecedor|ID producenta|ID производителя|厂商 ID|ベンダー ID|"},
    {"cpu.name",
     "|Model name|model name|Modellname|Nom de modèle|Nombre del modelo|Nome do modelo|Nome "
     "modello|Nazwa modelu|Имя модели|型号名称|モデル名|"},
    {"cpu.family",
     "|CPU family|cpu family|Prozessorfamilie|Famille de processeur|Familia de CPU|Família da "
     "CPU|Rodzina CPU|Семейство ЦПУ|CPU 系列|CPU ファミリー|"},
    {"cpu.model", "|Model|model|Modell|Modèle|Modelo|Modello|Модель|型号|モデル|"},
    {"cpu.stepping", "|Stepping|stepping|Révision|Revisión|Степпинг|步进|ステッピング|"},
    {"cpu.microcode", "|Microcode version|microcode|"},
    {"hypervisor.type", "|Hypervisor vendor|Hypervisor-Anbieter|超管理器厂商|"},
    {"cpus", "|CPU(s)|CPU|Processeur(s)|"},
    {"threads", "|Thread(s) per core|Thread(s) pro Kern|Thread(s) par cœur|每个核的线程数|"},
    {"cores",
     "|Core(s) per socket|Kern(e) pro Sockel|Kern(e) pro Socket|Cœur(s) par socket|每个座的核数|"},
    {"sockets", "|Socket(s)|Sockel|座|"},
});

/// A line's value, with the rest of it if lscpu wrapped it onto the next line.
std::string whole_value(const std::vector<std::string>& lines, std::size_t at, std::size_t start) {
  std::string value = lines[at].substr(start);
  if (at + 1 == lines.size() || lines[at + 1].find_first_not_of(' ') != start) return value;
  // A line that fills the terminal's width was cut wherever it ended.
  const bool mid_word = std::ranges::none_of(lines, [&](const std::string& line) {
    return line.size() > lines[at].size() && line.find_first_not_of(' ', start - 1) == start;
  });
  return value + (mid_word ? "" : " ") + lines[at + 1].substr(start);
}

/// A machine with several kinds of core has these counts for each kind, and they are left out.
void add_counts(std::map<std::string, std::vector<std::string>>& found, model::Strings& values) {
  const auto count = [&](const char* key) -> std::int64_t {
    if (found[key].size() != 1) return 0;
    const std::int64_t number = text::parse_integer(found[key][0]).value_or(0);
    return number > 0 && number < 100'000 ? number : 0;
  };
  const std::int64_t cores = count("cores") * count("sockets");
  if (cores > 0) values["cpu.cores"] = std::to_string(cores);
  if (count("threads") > 0) values["smt.active"] = count("threads") > 1 ? "1" : "0";
  // The count of CPUs includes those that are offline.
  if (count("cpus") > 0 && count("cpus") <= cores * count("threads"))
    values["cpu.logical"] = std::to_string(count("cpus"));
}

/// inxi writes "model: AMD Ryzen 5 3600 bits: 64 ... microcode: 0x8701030", and wraps it anywhere.
void add_inxi_facts(const std::vector<std::string>& lines, model::Strings& values) {
  const std::vector<std::string> words = text::words(text::join(lines, " "));
  const auto is_key = [](const std::string& word) { return word.ends_with(':'); };
  const auto end = std::ranges::find(words, "Vulnerabilities:");
  const auto start = std::find(words.begin(), end, "CPU:");
  if (std::find(start, end, "bits:") == end) return;
  for (const auto& [label, key] : model::Strings{{"model:", "cpu.name"},
                                                 {"family:", "cpu.family"},
                                                 {"model-id:", "cpu.model"},
                                                 {"stepping:", "cpu.stepping"},
                                                 {"microcode:", "cpu.microcode"}}) {
    const auto at = std::find(start, end, label);
    if (at == end || at + 1 == end) continue;
    if (key == "cpu.name") {
      values[key] = text::join({at + 1, std::find_if(at + 1, end, is_key)}, " ");
    } else if (const auto number =
                   text::parse_integer(at[1], 16)) {  // Its numbers are all hexadecimal.
      values[key] =
          key == "cpu.microcode" ? fmt::format("{:#x}", *number) : std::to_string(*number);
    }
  }
}

}  // namespace

model::Strings cpu_facts(const std::vector<std::string>& lines) {
  std::map<std::string, std::vector<std::string>> found;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const auto colon = lines[i].find(':');
    const auto start = colon > 100 ? std::string::npos : lines[i].find_first_not_of(' ', colon + 1);
    if (start == std::string::npos) continue;
    const std::string label = '|' + std::string(text::trim(lines[i].substr(0, colon))) + '|';
    for (const auto& [key, labels] : kCpuLabels) {
      // The microcode driver's messages in a kernel log have the same label.
      const bool is_message =
          label == "|microcode|" && !text::parse_integer(lines[i].substr(start), 16);
      if (!text::contains(labels, label) || is_message || found[key].size() > 1) continue;
      found[key].push_back(key == std::string_view("cpu.name") ? whole_value(lines, i, start)
                                                               : lines[i].substr(start));
    }
  }
  model::Strings values;
  for (const auto& [key, all] : found) {
    if (text::contains(key, ".") && !all.empty()) values[key] = all.front();
  }
  add_counts(found, values);
  add_inxi_facts(lines, values);
  return values;
}

}  // namespace mitibench::mitigations
