// CrystalDiskMark's text, from version 3 on, and KDiskMark's, which imitates it. A row is known by
// its pattern, size, depth and threads, never by its position:
//
//   Random Read 4KB (QD=32) :   271.859 MB/s [ 66371.9 IOPS]
//   Sequential Write (Q= 32,T= 1) :    85.101 MB/s
//   RND    4KiB (Q= 32, T= 1):   428.648 MB/s [ 104650.4 IOPS] <   295.98 us>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "import/formats.h"
#include "import/tools/disk.h"
#include "import/tools/times.h"
#include "text/error.h"
#include "text/strings.h"
#include "text/units.h"

namespace mitibench::importers {
namespace {

constexpr std::string_view kNumerals = "0123456789.,";

struct DiskRow {
  bool random = false;
  model::Params params;
  double mb_per_s = 0;
  model::Metrics metrics;
};

/// The tool never groups digits, so a comma is a decimal mark.
std::optional<double> plain_number(std::string_view text) {
  return text::parse_real(text::replace_all(std::string(text), ",", "."));
}

std::optional<double> number_before(std::string_view text, std::string_view unit) {
  const auto end = text.find(unit);
  if (end == std::string_view::npos) return std::nullopt;
  text = text.substr(0, end);
  return plain_number(text.substr(text.find_last_not_of(kNumerals) + 1));
}

std::int64_t count_after(std::string_view text, std::string_view lead) {
  const auto at = text.find(lead);
  if (at == std::string_view::npos) return 1;
  text.remove_prefix(at + lead.size());
  const auto count = text::parse_integer(text.substr(0, text.find_first_not_of("0123456789")));
  return std::clamp<std::int64_t>(count.value_or(1), 1, 1 << 20);
}

/// In this tool's rows "KB" and "MB" are powers of two.
std::optional<std::int64_t> size_in(const std::string& text) {
  const auto first = text.find_first_of("0123456789");
  const auto unit = text.find_first_not_of("0123456789", first);
  if (unit == std::string::npos || !text::contains("kmg", text.substr(unit, 1)))
    return std::nullopt;
  return text::parse_bytes(text.substr(first, unit + 1 - first));
}

/// `line` is in lower case, without spaces. `section` is the heading above it.
std::optional<DiskRow> read_disk_row(const std::string& line, const std::string& section,
                                     int number) {
  const bool random = line.starts_with("random") || line.starts_with("rnd");
  const auto colon = line.find(':');
  if ((!random && !line.starts_with("seq")) || colon == std::string::npos) return std::nullopt;
  const std::string label = line.substr(0, colon);
  const auto rate = number_before(line.substr(colon), "mb/s");
  std::string op = section;
  if (text::contains(label, "read") || text::contains(label, "write"))
    op = text::contains(label, "read") ? "read" : "write";
  if (!rate && op.empty()) return std::nullopt;
  if (!rate) throw text::InputError(fmt::format(":{}: this row has no figure in MB/s", number));
  if (op.empty())
    throw text::InputError(
        fmt::format(":{}: no [Read] or [Write] heading is above this row", number));

  // Before version 7 sequential rows did not give their size.
  const std::int64_t unstated = text::contains(label, "q=") ? 128 << 10 : 1 << 20;
  const auto size = size_in(label.substr(0, label.find('(')));
  if (!size && random)
    throw text::InputError(fmt::format(":{}: this row has no block size", number));
  DiskRow row{random,
              {{"op", op},
               {"queue_depth", std::max(count_after(label, "q="), count_after(label, "qd="))},
               {"block_size", size.value_or(unstated)},
               {"threads", count_after(label, "t=")}},
              *rate};
  const auto iops = number_before(line, "iops");
  const auto latency_us = number_before(line, "us>");
  if (iops) row.metrics[model::kIops] = *iops;
  if (iops && latency_us) row.metrics[model::kAchievedDepth] = *iops * *latency_us / 1e6;
  return row;
}

/// What a report says once, for all its rows.
struct DiskSettings {
  std::optional<std::int64_t> file_bytes;
  std::optional<double> mix_read_percent;
  bool zero_fill = false;
  bool kdiskmark = false;

  void read(const std::string& line) {
    if (line.starts_with("test:")) file_bytes = size_in(line);
    if (line.starts_with("[mix]read")) mix_read_percent = number_before(line, "%");
    zero_fill = zero_fill || text::contains(line, "0fill");
  }
};

/// KDiskMark's "MB/s" is fio's KiB/s divided by 1000, and so is 2.4% too low. A row's own IOPS show
/// that even in a paste without the banner. They would also show a version that has mended it.
void correct_kdiskmark_rate(DiskRow& row, bool has_banner) {
  constexpr double kRatio = 1.024;
  const auto iops = row.metrics.find(model::kIops);
  bool too_low = has_banner;
  if (iops != row.metrics.end() && iops->second >= 100 && row.mb_per_s > 0) {
    const auto block_bytes = static_cast<double>(std::get<std::int64_t>(row.params["block_size"]));
    const double ratio = iops->second * block_bytes / 1e6 / row.mb_per_s;
    too_low = std::abs(ratio - kRatio) < (has_banner ? 0.012 : 0.002);
  }
  if (too_low) row.mb_per_s *= kRatio;
}

void add_disk_rows(std::vector<DiskRow> rows, const DiskSettings& settings, Imported& imported) {
  std::map<std::string, double> seen;
  for (DiskRow& row : rows) {
    if (settings.file_bytes) row.params["file_size"] = *settings.file_bytes;
    if (settings.mix_read_percent && model::to_text(row.params["op"]) == "mix")
      row.params["op"] = fmt::format("mix of {:g}% reads", *settings.mix_read_percent);
    const double printed_rate = row.mb_per_s;
    correct_kdiskmark_rate(row, settings.kdiskmark);
    if (row.mb_per_s != printed_rate && !settings.kdiskmark) imported.tool = "KDiskMark";
    const model::Case item = disk_case(row.random, row.params);
    // Some of the tool's profiles print one measurement several times.
    if (const auto [first, added] = seen.emplace(item.name, row.mb_per_s); !added) {
      if (first->second == row.mb_per_s || row.mb_per_s == 0) continue;
      throw text::InputError(
          fmt::format(": it has two figures for {}; keep one report to a file", item.name));
    }
    const std::int64_t block_bytes = std::get<std::int64_t>(row.params["block_size"]);
    const model::Trial trial = disk_trial(row.mb_per_s, block_bytes, row.metrics);
    imported.add(item, trial);
    check_rate(imported, item, trial);
    if (row.metrics.contains(model::kIops)) {
      const double mb_per_io = static_cast<double>(block_bytes) / 1e6;
      check_agreement(imported, item.name, "MB/s and IOPS", row.mb_per_s,
                      row.metrics[model::kIops] * mb_per_io, mb_per_io / 2 + 0.05);
    }
    if (row.mb_per_s > 0) check_depth(imported, item, row.metrics);
    if (!settings.zero_fill) continue;
    imported.warn({"zero_fill", "The test data was all zeros, which some drives compress.",
                   "Choose random data on both sides."},
                  item.name);
  }
}

}  // namespace

Match recognise_crystaldiskmark(const std::string& text) {
  return text::contains(text, "MB/s") ? Match::keyword : Match::none;
}

void read_crystaldiskmark(const std::string& text, ImportedSides& sides) {
  Imported& imported = sides.side();
  imported.tool = "CrystalDiskMark";
  std::vector<DiskRow> rows;
  DiskSettings settings;
  std::string section;
  std::set<std::string> sections;
  int number = 0;
  for (const std::string& typed : text::split(text, '\n')) {
    ++number;
    std::string line = text::join(
        text::words(text::lower(text::replace_all(typed.substr(0, 500), "\u00A0", " "))), "");
    line.erase(0, line.find_first_not_of(">*`|"));
    const bool banner = line.starts_with("crystaldiskmark") && text::contains(line, "hiyohiyo");
    const bool heading = line == "[read]" || line == "[write]" || line.starts_with("[mix]");
    if (heading) section = line.substr(1, line.find(']') - 1);
    if ((banner && !rows.empty()) || (heading && !sections.insert(section).second)) {
      throw text::InputError(
          fmt::format(":{}: a second report starts here; keep one to a file", number));
    }
    if (const auto parts = text::words(typed); banner && parts.size() > 1)
      imported.tool += ' ' + parts[1];
    if (const auto close = line.find(')');
        line.starts_with("kdiskmark(") && close != std::string::npos) {
      settings.kdiskmark = true;
      imported.tool = "KDiskMark " + line.substr(line.find('(') + 1, close - line.find('(') - 1);
    }
    settings.read(line);
    if (line.starts_with("date:"))
      imported.started =
          time_from_digits(std::string(text::trim(typed.substr(typed.find(':') + 1))));
    if (auto row = read_disk_row(line, section, number)) rows.push_back(std::move(*row));
    if (rows.size() > 100)
      throw text::InputError(fmt::format(":{}: too many rows for one report", number));
  }
  add_disk_rows(std::move(rows), settings, imported);
}

}  // namespace mitibench::importers
