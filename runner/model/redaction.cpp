#include "model/redaction.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <functional>

#include "model/credentials.h"
#include "model/json.h"
#include "model/titles.h"
#include "text/digest.h"
#include "text/strings.h"

namespace mitibench::model {
namespace {

using WordList = std::vector<std::string>;
/// Gives the text that takes a credential's place.
using Marker = std::function<std::string(const Credential&)>;

/// Shorter text may well be in a message by chance.
constexpr std::size_t kLeastQuoted = 6;
/// The same for the other words of a command, where a short password may be a user's name too.
constexpr std::size_t kLeastRepeated = 12;

/// Replaces in one pass, and the longest phrase where several fit.
std::string replace_phrases(std::string_view text, const Strings& phrases) {
  if (phrases.empty()) return std::string(text);
  std::string result;
  while (!text.empty()) {
    const Strings::value_type* longest = nullptr;
    for (auto phrase = phrases.lower_bound(text.substr(0, 1));
         phrase != phrases.end() && phrase->first.starts_with(text.front()); ++phrase) {
      if (text.starts_with(phrase->first)) longest = &*phrase;
    }
    result += longest != nullptr ? std::string_view(longest->second) : text.substr(0, 1);
    text.remove_prefix(longest != nullptr ? longest->first.size() : 1);
  }
  return result;
}

/// The word with those of the credentials that lie in it replaced.
std::string with_marks(std::string_view word, const std::vector<Credential>& found,
                       const Marker& mark) {
  std::string result;
  for (const Credential& one : found) {
    if (std::less()(one.value.data(), word.data()) ||
        !std::less()(one.value.data(), word.data() + word.size()))
      continue;
    const auto start = static_cast<std::size_t>(one.value.data() - word.data());
    result.append(word.substr(0, start)).append(mark(one));
    word.remove_prefix(start + one.value.size());
  }
  return result.append(word);
}

Params replace_credentials(Params params, const Marker& mark) {
  Strings repeated;
  const Marker noting = [&](const Credential& one) {
    std::string replacement = mark(one);
    if (one.value.size() >= kLeastRepeated) repeated.emplace(one.value, replacement);
    return replacement;
  };
  for (auto& [name, value] : params) {
    auto* words = std::get_if<WordList>(&value);
    if (words == nullptr) continue;
    const std::vector<Credential> found = find_credentials(*words, name == "env");
    if (found.empty()) continue;
    WordList marked;
    for (const std::string& word : *words) marked.push_back(with_marks(word, found, noting));
    *words = std::move(marked);
  }
  for (auto& [name, value] : params) {
    if (auto* words = std::get_if<WordList>(&value)) {
      for (std::string& word : *words) word = replace_phrases(word, repeated);
    }
  }
  return params;
}

/// Names a profile's credentials after the environment variables that can give them again.
class CredentialNames {
 public:
  /// Adds the credentials to `values`, where one that only has a name is empty.
  Params replace(const Params& given, Strings& values) {
    return replace_credentials(given, [&](const Credential& one) {
      const bool is_named = one.value.starts_with(kNamedSecret);
      const std::string name = is_named ? one.name : name_of(one);
      taken_.insert(name);
      values[name] = is_named ? "" : one.value;
      return fmt::format("{}{}>", kNamedSecret, name);
    });
  }

 private:
  std::string name_of(const Credential& one) {
    std::string& name = by_value_[std::string(one.value)];
    if (!name.empty()) return name;
    std::string stem = one.name.substr(one.name.find_first_not_of('-'));
    for (char& c : stem) {
      const auto byte = static_cast<unsigned char>(c);
      c = std::isalnum(byte) == 0 ? '_'
          : one.is_variable       ? c
                                  : static_cast<char>(std::toupper(byte));
    }
    if (!one.is_variable) stem.insert(0, "MITIBENCH_SECRET_");
    name = stem;
    for (int number = 2; taken_.contains(name); ++number) name = fmt::format("{}_{}", stem, number);
    return name;
  }

  Strings by_value_;
  std::set<std::string> taken_;
};

Value hidden_value(const std::string& workload, const std::string& name, const Value& value) {
  const auto* words = std::get_if<WordList>(&value);
  const bool is_own_text =
      workload == "command" && (name == "cwd" || name == "match" || name == "json");
  if ((words == nullptr && !is_own_text) || is_hidden(value) || to_text(value).empty())
    return value;
  const std::string mark =
      fmt::format("{}{}>", kHidden, text::digest(text::to_line(as_json(value)), 12));
  if (words == nullptr) return mark;
  if (name == "env") return WordList{mark};
  const WordList program{std::string(program_name(words->front()))};
  return *words == program ? program : WordList{program.front(), mark};
}

Params hidden_params(const std::string& workload, Params params) {
  for (auto& [name, value] : params) value = hidden_value(workload, name, value);
  return params;
}

/// Calls `change` with each entry of a resolved profile that has parameters.
std::string with_entries_changed(const std::string& profile_json,
                                 const std::function<void(text::Json&, Params&)>& change) {
  if (profile_json.empty()) return "";
  text::Json profile = text::parse_json(profile_json);
  if (!text::member(profile, "workloads").is_array()) return profile_json;
  for (text::Json& entry : profile["workloads"]) {
    if (!text::member(entry, "with").is_object()) continue;
    try {
      Params given = params_from(entry["with"]);
      change(entry, given);
      entry["with"] = as_json(given);
    } catch (const text::Json::exception&) {
      entry.erase("with");  // It is damaged, so what it holds is not known.
    }
  }
  return text::to_line(profile);
}

}  // namespace

bool is_hidden(const Value& value) {
  if (const auto* text = std::get_if<std::string>(&value)) return text->starts_with(kHidden);
  const auto* words = std::get_if<WordList>(&value);
  return words != nullptr && !words->empty() && words->size() <= 2 &&
         words->back().starts_with(kHidden);
}

bool is_hidden(const Case& item) {
  return text::contains(item.workload, kHidden) ||
         std::ranges::any_of(item.params, [](const auto& one) { return is_hidden(one.second); });
}

std::string without_digest(const Value& value) {
  const std::string shown = to_text(value);
  return std::string(text::trim(shown.substr(0, shown.find(kHidden))));
}

Redaction::Redaction(Run& run, Commands commands) : commands_(commands) {
  std::vector<Case>& cases = run.cases;
  const bool names_are_scripts = run.imported && run.tool == "hyperfine";
  std::vector<const Case*> earlier;
  std::vector<std::pair<std::string, std::string>> old;
  for (Case& item : cases) {
    old.emplace_back(item.name, item.title);
    take_out_credentials(item, names_are_scripts, earlier);
    if (item.name != old.back().first) earlier.push_back(&item);
  }
  for (std::size_t i = 0; i < cases.size(); ++i) {
    Case& item = cases[i];
    const bool was_hidden = is_hidden(item);
    if (commands == Commands::hidden) hide(item);
    if (commands == Commands::hidden && names_are_scripts) hide_script(item);
    const auto& [name, title] = old[i];
    if (item.name == name && is_hidden(item) == was_hidden) continue;
    phrases_[name] = names_[name] = item.name;
    titles_[title] = item.title;
  }
  for (Case& item : cases) {
    for (auto& [key, detail] : item.details) detail = message(detail);
  }
}

void Redaction::take_out_credentials(Case& item, bool is_script,
                                     const std::vector<const Case*>& earlier) {
  const bool is_list_of_words = std::ranges::any_of(
      item.params, [](const auto& one) { return std::holds_alternative<WordList>(one.second); });
  if (!is_list_of_words && !is_script) return;

  const Case old = item;
  const auto is_same = [&](const Case* other) {
    return other->workload == item.workload && other->params == item.params;
  };
  Strings quoted;
  int number = 1;
  do {
    const std::string mark =
        number == 1 ? std::string(kSecret) : fmt::format("<secret-{}>", number);
    const Marker marker = [&](const Credential& one) {
      if (one.value.size() >= kLeastQuoted) quoted[std::string(one.value)] = mark;
      return std::string(mark);
    };
    item.params = replace_credentials(old.params, marker);
    if (is_script)
      item.workload = with_marks(old.name, find_credentials_in_script(old.name), marker);
    if (item.params == old.params && item.workload == old.workload) return;
    ++number;
  } while (std::ranges::any_of(earlier, is_same));

  Strings in_name;
  Strings in_title = quoted;
  for (const auto& [name, value] : item.params) {
    const Value& before = old.params.at(name);
    if (value == before) continue;
    in_name[fmt::format("/{}={}", name, spell_words(std::get<WordList>(before)))] =
        fmt::format("/{}={}", name, spell_words(std::get<WordList>(value)));
    in_title[to_text(before)] = to_text(value);
  }
  item.name = is_script ? item.workload : replace_phrases(old.name, in_name);
  if (item.name == old.name) item.name = replace_phrases(old.name, in_title);
  item.title = replace_phrases(old.title, in_title);
  phrases_.merge(quoted);
}

void Redaction::hide(Case& item) {
  const Params old = std::exchange(item.params, hidden_params(item.workload, item.params));
  if (item.params == old) return;
  Strings in_title;
  for (const auto& [name, value] : item.params) {
    const Value& before = old.at(name);
    if (value == before) continue;
    const auto* list = std::get_if<WordList>(&before);
    if (list != nullptr) in_title[to_text(before)] = without_digest(value);
    WordList quotable = list != nullptr ? *list : WordList();
    quotable.push_back(to_text(before));
    for (const std::string& word : quotable) {
      const bool is_plain = std::ranges::all_of(word, [](char c) { return c >= 'a' && c <= 'z'; });
      if (word.size() >= kLeastQuoted && !is_plain && word != without_digest(value))
        phrases_[word] = "<hidden>";
    }
  }
  item.title = text::trim(replace_phrases(item.title, in_title));
  item.title_is_given = item.title_is_given && !item.title.empty();
  const auto argv = item.params.find("argv");
  item.full_name = item.name;
  item.name = fmt::format("{}/{}#{}", item.workload,
                          argv != item.params.end() ? without_digest(argv->second) : "",
                          text::digest(item.name, 8));
}

void Redaction::hide_script(Case& item) {
  const std::string_view program = program_of_script(item.name);
  if (is_hidden(item) || program == item.name) return;
  item.workload =
      text::trim(fmt::format("{} {}{}>", program, kHidden, text::digest(item.name, 12)));
  item.full_name = std::exchange(item.name, item.workload);
}

std::string Redaction::case_name(const std::string& old_name) const {
  const auto found = names_.find(old_name);
  return found != names_.end() ? found->second : old_name;
}

std::string Redaction::message(const std::string& text) const {
  return replace_phrases(text, phrases_);
}

std::string Redaction::profile_json(const std::string& json) const {
  return with_entries_changed(without_credentials(json), [&](text::Json& entry, Params& given) {
    const auto title = titles_.find(text::text_at(entry, "title").value_or(""));
    if (title != titles_.end() && !title->first.empty()) entry["title"] = title->second;
    if (commands_ == Commands::shown) return;
    given = replace_credentials(given, [](const Credential&) { return std::string(kSecret); });
    given = hidden_params(text::text_at(entry, "use").value_or(""), given);
  });
}

void redact(Run& run, Commands commands) {
  remove_titles(run.cases);
  const Redaction redaction(run, commands);
  add_titles(run.cases);
  if (!redaction.changes_anything()) return;
  run.profile_json = redaction.profile_json(run.profile_json);
  for (Warning& warning : run.warnings) {
    warning.message = redaction.message(warning.message);
    warning.remedy = redaction.message(warning.remedy);
  }
  for (Series& series : run.series) {
    for (TrialError& error : series.errors) error.reason = redaction.message(error.reason);
  }
}

void set_credentials_aside(Profile& profile) {
  CredentialNames names;
  Run run;
  for (ProfileCase& item : profile.cases) {
    item.given = names.replace(item.given, item.credentials);
    run.cases.push_back(item.spec);
  }
  const Redaction redaction(run, Commands::shown);
  for (std::size_t i = 0; i < run.cases.size(); ++i)
    profile.cases[i].spec = std::move(run.cases[i]);
}

Strings set_credentials_aside(const std::vector<WordList*>& commands) {
  CredentialNames names;
  Strings values;
  for (WordList* words : commands)
    *words = std::get<WordList>(names.replace({{"argv", *words}}, values).at("argv"));
  return values;
}

WordList with_credentials(WordList command, const Strings& values) {
  Strings marks;
  for (const auto& [name, value] : values) {
    if (!value.empty()) marks[fmt::format("{}{}>", kNamedSecret, name)] = value;
  }
  for (std::string& word : command) word = replace_phrases(word, marks);
  return command;
}

std::string without_credentials(const std::string& profile_json) {
  CredentialNames names;
  return with_entries_changed(profile_json, [&](text::Json& entry, Params& given) {
    Strings values;
    const Params named = names.replace(given, values);
    if (const auto title = text::text_at(entry, "title"); title && named != given) {
      Run one{.cases = {{.params = given, .title = *title}}};
      const Redaction redaction(one, Commands::shown);
      entry["title"] = one.cases.front().title;
    }
    given = named;
  });
}

Params with_credentials(const ProfileCase& item) {
  Params params = item.spec.params;
  if (item.credentials.empty()) return params;
  for (const auto& [name, value] : item.given) {
    if (const auto* words = std::get_if<WordList>(&value))
      params[name] = with_credentials(*words, item.credentials);
  }
  return params;
}

std::string without_credentials(const std::string& text, const ProfileCase& item) {
  Strings marks;
  for (const auto& [name, value] : item.credentials) {
    if (value.size() >= kLeastQuoted) marks[value] = kSecret;
  }
  return replace_phrases(text, marks);
}

}  // namespace mitibench::model
