#include "model/credentials.h"

#include <algorithm>
#include <array>
#include <functional>

#include "text/strings.h"

namespace mitibench::model {
namespace {

using View = std::string_view;
constexpr auto kNowhere = View::npos;

constexpr View kSpaces = " \t\r\n";
constexpr View kDigits = "0123456789";
constexpr View kCapitals = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
constexpr View kSmallLetters = "abcdefghijklmnopqrstuvwxyz";
constexpr View kNameCharacters =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_-.";

/// `list` has a space on each side of each word.
bool is_among(View word, View list) {
  return !word.empty() && text::contains(list, ' ' + text::lower(word) + ' ');
}

bool has_any(View text, View characters) {
  return text.find_first_of(characters) != kNowhere;
}

bool has_only(View text, View characters) {
  return text.find_first_not_of(characters) == kNowhere;
}

/// "api" and "key" for "--api-key", "API_KEY_2" and "apiKey".
std::vector<std::string> parts_of_name(View name) {
  std::string spaced;
  for (std::size_t i = 0; i < name.size(); ++i) {
    const View letter = name.substr(i, 1);
    if (i > 0 && has_any(letter, kCapitals) && has_any(name.substr(i - 1, 1), kSmallLetters))
      spaced += ' ';
    spaced += has_any(letter, kCapitals) || has_any(letter, kSmallLetters) ? letter : " ";
  }
  return text::words(text::lower(spaced));
}

bool is_path(View value) {
  const std::size_t dot = value.rfind('.');
  return value.starts_with("./") || value.starts_with("../") || value.starts_with("~/") ||
         value.find(":\\") == 1 || value.starts_with("~\\") ||
         (value.starts_with('/') && is_among(value.substr(1, value.find('/', 1) - 1),
                                             " dev etc home mnt opt root run srv tmp usr var ")) ||
         (dot != kNowhere &&
          is_among(value.substr(dot + 1), " pem key crt der p12 pfx pub json txt yaml yml "));
}

/// Whether a value could be a generated key, and is not a word, a number or a database's key.
bool looks_generated(View value) {
  return value.size() >= 12 && !has_any(value, " :,%{*") && !value.starts_with('/') &&
         !has_only(value, kDigits) &&
         (has_any(value, kDigits) || (has_any(value, kCapitals) && has_any(value, kSmallLetters)));
}

/// Whether `value` is a credential, given the name that it goes by. The last part of the name
/// decides, so "--token-file", "--max-tokens" and "--keyspace" are none.
bool is_credential(View name, View value) {
  std::vector<std::string> parts = parts_of_name(name);
  if (parts.size() > 1 && is_among(parts.back(), " base value prod dev test ")) parts.pop_back();
  if (parts.empty() || value.empty() ||
      is_among(value, " true false yes no on off none null auto 0 1 - "))
    return false;
  const std::string& last = parts.back();
  const std::string before = parts.size() > 1 ? parts[parts.size() - 2] : "";
  if (is_among(before, " no ask prompt skip show print use max min num per ")) return false;
  const auto ends_with_any = [&](std::initializer_list<View> endings) {
    return std::ranges::any_of(endings, [&](View ending) { return last.ends_with(ending); });
  };
  if (ends_with_any({"password", "passwd", "passphrase"})) return true;
  if (is_path(value) || (value.size() <= 4 && has_only(value, kDigits))) return false;
  if (ends_with_any({"token"}))
    return !is_among(before, " eos bos pad unk sep mask stop start end first last ");
  if (ends_with_any({"secret", "apikey", "secretkey", "accesskey", "privatekey"}) ||
      is_among(last,
               " authorization authorisation bearer cookie requirepass masterauth sshpass "
               "storepass keypass "))
    return true;
  if (last == "key" && is_among(before,
                                " api secret access private auth license licence master "
                                "encryption signing app account client subscription "))
    return true;
  if (is_among(last, " pass pwd pw auth credential credentials creds ")) {
    return !is_among(before, " first second last single multi render opt llvm ") &&
           !value.starts_with('/') && !value.starts_with('~') && name != "PWD" &&
           !is_among(value,
                     " basic digest bearer ntlm negotiate kerberos gssapi ldap oauth oauth2 "
                     "jwt token password plain trust peer ident md5 scram-sha-256 tls mtls "
                     "sasl iam enabled disabled required optional all first second ");
  }
  return is_among(last, " key pat sig signature ") && looks_generated(value) &&
         !is_among(before,
                   " sort primary foreign partition shard hash cache row object routing "
                   "public start end first last ");
}

/// Flags that take a password only in certain programs.
struct PasswordFlag {
  View programs;
  View flag;
  bool joined = false;      ///< as in "-pPASSWORD"
  bool after_user = false;  ///< as in "USER:PASSWORD"
};

constexpr auto kPasswordFlags = std::to_array<PasswordFlag>({
    {" mysql mysqladmin mysqldump mysqlslap mariadb mariadb-admin mariadb-slap 7z ", "-p", true},
    {" redis-cli redis-benchmark valkey-cli valkey-benchmark memtier_benchmark ", "-a"},
    {" memtier_benchmark ", "--authenticate"},
    {" sshpass mongo mongosh racadm ilorest ", "-p"},
    {" sqlcmd mosquitto_pub mosquitto_sub ipmitool ", "-P"},
    {" curl ", "-u", false, true},
    {" curl ", "-u", true, true},
    {" curl ", "--user", false, true},
    {" curl ", "--proxy-user", false, true},
    {" ab ", "-A", false, true},
    {" hey oha http ", "-a", false, true},
});

View unquoted(View word) {
  const bool quoted =
      word.size() >= 2 && has_any(word.substr(0, 1), "\"'") && word.back() == word.front();
  return quoted ? word.substr(1, word.size() - 2) : word;
}

/// The words that a shell would make of a line.
std::vector<View> shell_words(View line) {
  std::vector<View> words;
  std::size_t start = 0;
  char quote = 0;
  for (std::size_t i = 0; i <= line.size(); ++i) {
    if (i == line.size() || (quote == 0 && has_any(line.substr(i, 1), " \t\r\n;|"))) {
      if (i > start) words.push_back(unquoted(line.substr(start, i - start)));
      start = i + 1;
    } else if (line[i] == '\\' && i + 1 < line.size()) {
      ++i;
    } else if (line[i] == quote) {
      quote = 0;
    } else if (quote == 0 && (line[i] == '"' || line[i] == '\'')) {
      quote = line[i];
    }
  }
  return words;
}

/// The name that `text` ends with.
View name_at_end(View text) {
  return text.substr(text.find_last_not_of(kNameCharacters) + 1);
}

class CredentialSearch {
 public:
  /// `depth` counts the lines for a shell that the words are within.
  void search_command(const std::vector<View>& words, int depth) {
    std::vector<const PasswordFlag*> flags;
    for (std::size_t i = 0; i < words.size(); ++i) {
      const View word = words[i];
      const View previous = i > 0 ? words[i - 1] : "";
      const bool is_script = is_among(previous, " -c -lc -ec -xc /c -command ");
      const bool follows_flag = previous.starts_with('-') && has_only(previous, kNameCharacters);
      if (!(follows_flag && !word.starts_with("--") && take(previous, word, depth)) &&
          !take_password(flags, previous, word, depth) &&
          (is_script || !take_assignment(word, depth)) && !take_header(word, depth))
        search_within(word, depth);

      View program = program_name(word);
      if (program.ends_with(".exe")) program.remove_suffix(4);
      if (word == "&&" || (!flags.empty() && program == "ssh")) flags.clear();
      for (const PasswordFlag& flag : kPasswordFlags) {
        if (!follows_flag && is_among(program, flag.programs)) flags.push_back(&flag);
      }
    }
  }

  void search_variable(View entry) {
    const std::size_t equals = entry.find('=');
    if (equals == kNowhere) return;
    const View name = entry.substr(0, equals);
    const View value = entry.substr(equals + 1);
    if (is_credential(name, value)) {
      add(name, value, 0, true);
    } else if (!take_header(value, 0)) {
      search_within(value, 0);
    }
  }

  void search_marks(View word) {
    for (auto at = word.find(kNamedSecret); at != kNowhere; at = word.find(kNamedSecret, at + 1)) {
      const std::size_t start = at + kNamedSecret.size();
      const std::size_t end = word.find_first_not_of(kNameCharacters, start);
      if (end == kNowhere || end == start || word[end] != '>') continue;
      found_.push_back(
          {word.substr(at, end + 1 - at), std::string(word.substr(start, end - start))});
    }
  }

  /// Adds those that lie in `word` to `all`. Of two that overlap, the first or longer counts.
  void collect(View word, std::vector<Credential>& all) {
    const auto place = [](const Credential& one) {
      return std::pair(one.value.data(), ~one.value.size());
    };
    std::vector<Credential> within;
    for (const Credential& one : found_) {
      if (std::less_equal()(word.data(), one.value.data()) &&
          std::less()(one.value.data(), word.data() + word.size()))
        within.push_back(one);
    }
    std::ranges::stable_sort(within, {}, place);
    const char* free_from = word.data();
    for (const Credential& one : within) {
      if (one.value.data() < free_from) continue;
      free_from = one.value.data() + one.value.size();
      all.push_back(one);
    }
  }

 private:
  /// What has been replaced already is left as it is, and so is a shell's variable.
  void add(View name, View value, int depth, bool is_variable = false) {
    const bool is_reference =
        depth > 0 && value.size() > 1 &&
        ((value.front() == '$' && has_any(value.substr(1, 1), std::string(kCapitals) + "{(")) ||
         value.starts_with("$env:") || (value.front() == '%' && value.back() == '%'));
    if (!value.empty() && !is_reference && !value.starts_with("<secret") &&
        !value.starts_with("<hidden:"))
      found_.push_back({value, std::string(name), is_variable});
  }

  bool take(View name, View value, int depth) {
    if (!is_credential(name, value)) return false;
    add(name, value, depth);
    return true;
  }

  bool take_password(const std::vector<const PasswordFlag*>& flags, View previous, View word,
                     int depth) {
    for (const PasswordFlag* flag : flags) {
      if (flag->joined ? !word.starts_with(flag->flag) : previous != flag->flag) continue;
      View value = unquoted(word.substr(flag->joined ? flag->flag.size() : 0));
      if (flag->after_user) {
        const std::size_t colon = value.find(':');
        if (colon == kNowhere) continue;
        // Some services take a key as the user, with no password.
        value = colon + 1 == value.size() ? value.substr(0, colon) : value.substr(colon + 1);
      }
      add("password", value, depth);
      return true;
    }
    return false;
  }

  /// "--token=VALUE" or "TOKEN=VALUE", where the value may hold any character.
  bool take_assignment(View word, int depth) {
    const std::size_t equals = word.find_first_not_of(kNameCharacters);
    if (equals == kNowhere || word[equals] != '=') return false;
    const View name = word.substr(0, equals);
    const View value = unquoted(word.substr(equals + 1));
    if (!name.starts_with('-') && has_any(name, kSmallLetters) && has_any(value, "&; "))
      return false;  // It is the first of a form's or a connection string's fields.
    return take(name, value, depth) || take_header(value, depth);
  }

  /// "Authorization: Bearer VALUE" or "X-Api-Key: VALUE". The scheme is no secret.
  bool take_header(View word, int depth) {
    if (word.starts_with("-H")) word = unquoted(word.substr(2));
    const std::size_t colon = word.find_first_not_of(kNameCharacters);
    if (colon == kNowhere || word[colon] != ':') return false;
    const View name = word.substr(0, colon);
    View value = text::trim(word.substr(colon + 1));
    // Such words as "token:42" are a database's keys.
    if (!has_any(name, "-") && !has_any(name, kCapitals) && name != "authorization" &&
        !word.substr(colon).starts_with(": "))
      return false;
    const std::size_t space = value.find(' ');
    if (space != kNowhere && is_among(value.substr(0, space), " bearer basic token digest apikey "))
      value = text::trim(value.substr(space));
    return take(name, value, depth);
  }

  void search_within(View word, int depth) {
    constexpr int kDeepest = 4;
    if (depth < kDeepest && has_any(word, kSpaces)) search_command(shell_words(word), depth + 1);
    search_urls(word, depth);
    search_fields(word, depth);
  }

  /// "scheme://user:PASSWORD@host", or a token in place of the user.
  void search_urls(View word, int depth) {
    for (auto at = word.find("://"); at != kNowhere; at = word.find("://", at + 1)) {
      View rest = word.substr(at + 3);
      rest = rest.substr(0, rest.find_first_of(" \t\r\n\"'"));
      const std::size_t colon = rest.find(':');
      std::size_t end = rest.find('/');
      // What follows the colon is a port, or else a password, which may hold a slash.
      if (colon < end && !rest.starts_with('[') && rest.find('@') > end &&
          !has_only(rest.substr(colon + 1, end - colon - 1), kDigits))
        end = rest.find('/', rest.find('@'));
      const std::size_t host = rest.substr(0, end).rfind('@');
      if (host == kNowhere) continue;
      if (colon < host) add("password", rest.substr(colon + 1, host - colon - 1), depth);
      const View user = rest.substr(0, std::min(colon, host));
      if (colon + 1 >= host && user.size() >= 20 && looks_generated(user))
        add("token", user, depth);
    }
  }

  /// The fields of a query, a form, a connection string or JSON.
  void search_fields(View word, int depth) {
    for (auto at = word.find_first_of("=:"); at != kNowhere;
         at = word.find_first_of("=:", at + 1)) {
      View before = word.substr(0, at);
      View value = word.substr(at + 1);
      if (word[at] == ':') {
        if (!before.ends_with('"') && !before.ends_with('\'')) continue;
        before = before.substr(0, before.find_last_not_of("\\\"'") + 1);
        value = text::trim(value);
      }
      const std::size_t opening =
          value.starts_with("\\\"") ? 2 : has_any(value.substr(0, 1), "\"'");
      if (opening == 0 && word[at] == ':') continue;
      const std::size_t end = opening > 0 ? value.find(value.substr(0, opening), opening)
                                          : value.find_first_of("&; \t\r\n\"'");
      take(name_at_end(before), value.substr(0, end).substr(opening), depth);
    }
  }

  std::vector<Credential> found_;
};

}  // namespace

std::vector<Credential> find_credentials(const std::vector<std::string>& words,
                                         bool is_environment) {
  CredentialSearch search;
  if (!is_environment) search.search_command({words.begin(), words.end()}, 0);
  std::vector<Credential> found;
  for (const std::string& word : words) {
    if (is_environment) search.search_variable(word);
    search.search_marks(word);
    search.collect(word, found);
  }
  return found;
}

std::vector<Credential> find_credentials_in_script(std::string_view script) {
  CredentialSearch search;
  search.search_command(shell_words(script), 1);
  std::vector<Credential> found;
  search.collect(script, found);
  return found;
}

std::string_view program_name(std::string_view word) {
  // A whole command may have been given as one word. Only a full path's folders have spaces.
  const bool is_full_path = word.starts_with('/') || word.starts_with('~') || word.find(':') == 1;
  word = word.substr(
      0, is_full_path ? std::min(word.find(" -"), word.find("://")) : word.find_first_of(kSpaces));
  word.remove_prefix(word.find_last_of("/\\") + 1);
  return word.substr(0, word.find_first_of(" \t\r\n="));
}

std::string_view program_of_script(std::string_view script) {
  for (const View word : shell_words(script)) {
    if (has_any(word, "=")) continue;  // It sets a variable for the program.
    const View name = program_name(word);
    return name.substr(0, name.find_first_of("<>&?"));
  }
  return "";
}

}  // namespace mitibench::model
