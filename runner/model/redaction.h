// Taking the credentials out of cases and runs, and hiding their commands. A command is any
// parameter that is a list of words, or the name of a case that hyperfine measured.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "model/profile.h"
#include "model/run.h"

namespace mitibench::model {

/// Hidden commands keep only their programs' names, and a digest that tells them apart.
enum class Commands : std::uint8_t { shown, hidden };

inline constexpr std::string_view kHidden = "<hidden:";

bool is_hidden(const Value& value);
bool is_hidden(const Case& item);
/// The hidden value's program, if it has one.
std::string without_digest(const Value& value);

/// Rewrites a run's cases, and then whatever else mentions them. To do so twice changes nothing.
class Redaction {
 public:
  /// Changes only the run's cases. Those that differ only in a credential stay different cases, by
  /// their order.
  Redaction(Run& run, Commands commands);

  [[nodiscard]] bool changes_anything() const { return !names_.empty(); }
  [[nodiscard]] std::string case_name(const std::string& old_name) const;
  /// A trial's reason, or the words of a warning.
  [[nodiscard]] std::string message(const std::string& text) const;
  [[nodiscard]] std::string profile_json(const std::string& json) const;

 private:
  void take_out_credentials(Case& item, bool is_script, const std::vector<const Case*>& earlier);
  void hide(Case& item);
  static void hide_script(Case& item);

  Commands commands_;
  Strings names_;    ///< the new name for each old one
  Strings titles_;   ///< the same for titles
  Strings phrases_;  ///< the same for what a message may quote
};

void redact(Run& run, Commands commands);

/// Moves each case's credentials to its `credentials`. Its `given` then names them.
void set_credentials_aside(Profile& profile);
/// Does the same to some commands, and returns the values by name. A command's names do not depend
/// on those that follow it.
Strings set_credentials_aside(const std::vector<std::vector<std::string>*>& commands);
/// The command with each "<secret:NAME>" replaced that has a value.
std::vector<std::string> with_credentials(std::vector<std::string> command, const Strings& values);
/// A resolved profile, with its credentials named as set_credentials_aside names them.
std::string without_credentials(const std::string& profile_json);
/// The parameters that the case runs with.
Params with_credentials(const ProfileCase& item);
/// What a case's programs or plugin said, without the case's credentials.
std::string without_credentials(const std::string& text, const ProfileCase& item);

}  // namespace mitibench::model
