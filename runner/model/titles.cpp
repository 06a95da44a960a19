#include "model/titles.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "model/redaction.h"
#include "text/strings.h"
#include "text/units.h"

namespace mitibench::model {
namespace {

using TitleRow = std::pair<std::string_view, std::string_view>;

constexpr auto kTitles = std::to_array<TitleRow>({
    {"cpu.branch", "Branches, {pattern}"},
    {"cpu.clock", "CPU clock"},
    {"cpu.float", "Floating-point arithmetic"},
    {"cpu.gather", "Gather instructions"},
    {"cpu.indirect", "Indirect calls"},
    {"cpu.integer", "Integer arithmetic"},
    {"cpu.rdrand", "Random numbers from the CPU"},
    {"cpu.store_load", "Loads after stores"},
    {"cpu.sustained", "Sustained load"},
    {"cpu.vector", "Vector arithmetic"},
    {"memory.bandwidth", "Memory bandwidth, {op}"},
    {"memory.core_to_core", "Core to core, {pair}"},
    {"memory.latency", "Memory latency, {size}"},
    {"platform.stall", "Reading the clock"},
    {"switch.process", "Context switch, between processes"},
    {"switch.thread", "Context switch, between threads"},
    {"switch.wake", "Waking an idle CPU"},
    {"syscall.null", "Empty system call"},
    {"syscall.storm", "System calls, {call}"},
});

constexpr auto kApplications = std::to_array<Application>({
    {"app.web", "Web server", "the web server", "requests"},
    {"app.database", "Database", "the database", "transactions"},
    {"app.files", "Checkout", "a checkout"},
    {"app.build", "Build", "a build"},
    {"app.script", "Script", "a script"},
    {"app.compress", "Compression", "compression"},
});

constexpr auto kTopics = std::to_array<TitleRow>({{"cpu", "CPU work"},
                                                  {"memory", "memory access"},
                                                  {"storage", "disk I/O"},
                                                  {"switch", "context switches"},
                                                  {"syscall", "system calls"}});

/// Words that follow a title unless the parameter has its usual value.
struct Suffix {
  const char* param;
  std::string_view usual;
  std::string_view words;
};

constexpr auto kSuffixes =
    std::to_array<Suffix>({{"threads", "1", ", {threads} threads"},
                           {"tasks", "2", ", {tasks} tasks"},
                           {"targets", "8", ", {targets} targets"},
                           {"working_set", "0 B", ", with {working_set} of data"}});

Strings values_of(const Case& item) {
  Strings values;
  for (const auto& [name, value] : item.params) {
    const auto* number = std::get_if<std::int64_t>(&value);
    std::string& shown = values[name] = is_hidden(value) ? without_digest(value) : to_text(value);
    if (number != nullptr && (name.ends_with("size") || name == "working_set")) {
      shown = text::exact_bytes(*number);
      if (!shown.ends_with('B')) shown += 'B';
      shown.insert(shown.find_first_not_of("-0123456789"), " ");
    }
  }
  return values;
}

/// As CrystalDiskMark names its tests.
std::string disk_title(const Case& item, const Strings& values) {
  for (const char* needed : {"block_size", "queue_depth", "threads", "op"}) {
    if (!values.contains(needed)) return "";
  }
  const auto target = values.find("target");
  const bool named = target != values.end() && target->second != "default";
  return fmt::format(
      "{}{} Q{}T{} {}{}", item.workload == "storage.random" ? "RND" : "SEQ",
      text::replace_all(text::replace_all(values.at("block_size"), "iB", ""), " ", ""),
      values.at("queue_depth"), values.at("threads"), values.at("op"),
      named ? " on " + target->second : "");
}

bool is_ours(const Case& item) {
  return item.revision > 0 && (item.bundled || !is_later_family(item.family()));
}

bool is_disk_test(const Case& item) {
  return item.workload == "storage.random" || item.workload == "storage.sequential";
}

std::vector<std::string> words_of(const Case& item, const std::string& parameter) {
  const auto found = item.params.find(parameter);
  if (found == item.params.end()) return {};
  return text::words(is_hidden(found->second) ? without_digest(found->second)
                                              : to_text(found->second));
}

/// The whole command if it is short, and otherwise its program.
std::string command_title(const Case& item) {
  constexpr std::size_t kShortCommand = 32;
  const std::vector<std::string> words = words_of(item, "argv");
  std::string whole = text::join(words, " ");
  if (whole.size() <= kShortCommand) return whole;
  const auto* argv = std::get_if<std::vector<std::string>>(&item.params.at("argv"));
  const std::string& program = argv != nullptr && !is_hidden(item) ? argv->front() : words.front();
  return program.substr(program.find_last_of("/\\") + 1);
}

/// The words of a command's parameters that some of its namesakes lack.
std::vector<std::string> own_words(const Case& item, const std::set<std::string>& parameters,
                                   const std::vector<Case*>& namesakes) {
  std::vector<std::string> own;
  for (const std::string& name : parameters) {
    for (const std::string& word : words_of(item, name)) {
      const auto lacks_it = [&](const Case* other) {
        return std::ranges::count(words_of(*other, name), word) == 0;
      };
      if (std::ranges::any_of(namesakes, lacks_it)) own.push_back(word);
    }
  }
  return own;
}

std::string usual_title(const Case& item) {
  if (item.workload == "command" && is_ours(item)) return command_title(item);
  if (const Application* application = application_of(item)) return std::string(application->title);
  const Strings values = values_of(item);
  if (is_disk_test(item)) return disk_title(item, values);
  const auto* row = std::ranges::find(kTitles, item.workload, &TitleRow::first);
  if (row == kTitles.end() || !is_ours(item)) return "";
  std::string pattern(row->second);
  const std::size_t open = pattern.find('{');
  if (open != std::string::npos &&
      !values.contains(pattern.substr(open + 1, pattern.size() - open - 2)))
    return "";
  for (const Suffix& suffix : kSuffixes) {
    const auto value = values.find(suffix.param);
    if (value != values.end() && value->second != suffix.usual) pattern += suffix.words;
  }
  return text::fill_in(pattern, values);
}

void tell_apart(const std::vector<Case*>& namesakes) {
  std::set<std::string> differing;
  for (const Case* item : namesakes) {
    for (const auto& param : item->params) {
      if (std::ranges::count(namesakes.front()->params, param) == 0) differing.insert(param.first);
    }
  }
  std::set<std::string> suffixes;
  for (Case* item : namesakes) {
    std::vector<std::string> parts;
    for (const auto& [name, value] : values_of(*item)) {
      if (differing.contains(name))
        parts.push_back(text::replace_all(name, "_", " ") + ' ' + value);
    }
    if (is_hidden(*item)) {
      parts = {item->name.substr(item->name.rfind('#') + 1)};
    } else if (item->workload == "command") {
      constexpr std::size_t kLongestSuffix = 40;
      std::string own = text::join(own_words(*item, differing, namesakes), " ");
      if (own.empty() || own.size() > kLongestSuffix || suffixes.contains(own))
        own = fmt::format("number {}", suffixes.size() + 1);
      parts = {*suffixes.insert(own).first};
    }
    item->title_suffix = fmt::format(" ({})", parts.empty() ? item->name : text::join(parts, ", "));
    item->title += item->title_suffix;
  }
}

}  // namespace

void add_titles(std::vector<Case>& cases) {
  std::map<std::string, std::vector<Case*>> by_title;
  for (Case& item : cases) {
    if (item.title.empty()) item.title = usual_title(item);
    if (!item.title.empty()) by_title[item.title].push_back(&item);
  }
  for (const auto& [title, namesakes] : by_title) {
    if (namesakes.size() > 1) tell_apart(namesakes);
  }
}

std::string short_name_of(const Case& item) {
  return item.workload == "command" && item.title.empty() ? command_title(item) : item.short_name();
}

void remove_titles(std::vector<Case>& cases) {
  for (Case& item : cases) {
    item.title.resize(item.title_is_given ? item.title.size() - item.title_suffix.size() : 0);
    item.title_suffix.clear();
  }
}

std::string spell_words(const std::vector<std::string>& words) {
  std::vector<std::string> quoted;
  for (const std::string& word : words) {
    const bool plain = !word.empty() && word.find_first_of(" \"") == std::string::npos;
    quoted.push_back(plain ? word : '"' + text::replace_all(word, "\"", "\\\"") + '"');
  }
  return text::join(quoted, " ");
}

const Application* application_of(const Case& item) {
  const auto* found = std::ranges::find(kApplications, item.workload, &Application::workload);
  return found != kApplications.end() && is_ours(item) ? found : nullptr;
}

std::string topic_of(const Case& item) {
  const auto* row = std::ranges::find(kTopics, item.family(), &TitleRow::first);
  return row != kTopics.end() && (is_ours(item) || is_disk_test(item)) ? std::string(row->second)
                                                                       : "";
}

}  // namespace mitibench::model
