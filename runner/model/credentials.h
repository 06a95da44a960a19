// What is plainly a credential in a command: a token, password or key by the name of its flag or
// variable, a password in a URL, or an authorisation header.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace mitibench::model {

/// What stands for a credential in a case. A profile has "<secret:NAME>", to say where it is from.
inline constexpr std::string_view kSecret = "<secret>";
inline constexpr std::string_view kNamedSecret = "<secret:";

struct Credential {
  std::string_view value;    ///< a part of one of the words that were searched
  std::string name;          ///< of its flag, variable or header
  bool is_variable = false;  ///< whether it is the value of an entry of an environment
};

/// The credentials in a command's words, or in the entries of an environment. They are in order and
/// do not overlap. A "<secret:NAME>" counts as one, wherever it is.
std::vector<Credential> find_credentials(const std::vector<std::string>& words,
                                         bool is_environment);
/// The same in a line for a shell.
std::vector<Credential> find_credentials_in_script(std::string_view script);

/// The name of a program without its folder.
std::string_view program_name(std::string_view word);
/// The name of the first program in a line for a shell.
std::string_view program_of_script(std::string_view script);

}  // namespace mitibench::model
