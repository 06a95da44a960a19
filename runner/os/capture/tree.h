// Linux's evidence, read from the /sys, /proc and /etc below `root` so that tests can supply them.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "model/evidence.h"

namespace mitibench::os {

/// "vuln.NAME" for every file in the vulnerabilities folder.
model::Strings read_vulnerabilities(const std::filesystem::path& root);

/// The vulnerabilities, CPU, firmware and OS.
model::Strings read_tree(const std::filesystem::path& root);

std::optional<std::string> read_machine_id(const std::filesystem::path& root);
std::optional<std::string> read_boot_id(const std::filesystem::path& root);

}  // namespace mitibench::os
