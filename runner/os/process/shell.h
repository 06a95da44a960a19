// The conventions of this system's command prompt. On Windows that is PowerShell or cmd.
#pragma once

#include <string>
#include <vector>

namespace mitibench::os {

/// The word as it must be typed.
std::string shell_word(const std::string& word);
/// A program and its arguments as they must be typed.
std::string shell_line(const std::vector<std::string>& argv);

/// What must be typed to start this program. PowerShell does not look in the working folder.
std::string program_word();
/// Puts program_word() into each hint in the text, such as 'mitibench list'.
std::string with_program_word(std::string text);

/// Replaces each name that has `*` or `?` by the paths that match it, if the shell leaves that to
/// programs. A name that matches nothing stays as it is.
std::vector<std::string> expand_wildcards(const std::vector<std::string>& names);

}  // namespace mitibench::os
