#pragma once

#include <string>

namespace mitibench::report {

/// What people call a fact, such as "BIOS date" for "firmware.bios_date".
std::string fact_title(const std::string& key);

}  // namespace mitibench::report
