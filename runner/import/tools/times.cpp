#include "import/tools/times.h"

#include <chrono>
#include <vector>

#include "text/strings.h"
#include "text/units.h"

namespace mitibench::importers {

std::string time_from_digits(const std::string& text) {
  namespace chrono = std::chrono;
  std::string spaced = text.substr(0, 19);
  for (char& c : spaced) c = c >= '0' && c <= '9' ? c : ' ';
  std::vector<int> parts;
  for (const std::string& word : text::words(spaced)) {
    parts.push_back(static_cast<int>(text::parse_integer(word.substr(0, 5)).value_or(0)));
  }
  if (parts.size() < 6 || parts[0] < 1990 || parts[0] > 9999 || parts[1] > 12 || parts[2] > 31)
    return "";
  const auto date = chrono::year(parts[0]) / parts[1] / parts[2];
  if (!date.ok()) return "";
  std::int64_t seconds = chrono::sys_seconds(chrono::sys_days(date)).time_since_epoch().count() +
                         parts[3] * 3600LL + parts[4] * 60LL + parts[5];
  if (text.size() == 25 && (text[19] == '+' || text[19] == '-')) {  // "+02:00"
    const auto offset = text::parse_integer(text.substr(20, 2)).value_or(0) * 3600 +
                        text::parse_integer(text.substr(23)).value_or(0) * 60;
    seconds -= text[19] == '+' ? offset : -offset;
  }
  return text::format_time(seconds);
}

}  // namespace mitibench::importers
