// DiskSpd's text. It lists the parameters of each time span, and then the results of each.
#include <fmt/format.h>

#include "import/formats.h"
#include "import/tools/diskspd.h"
#include "import/tools/times.h"
#include "text/error.h"
#include "text/strings.h"
#include "text/units.h"

namespace mitibench::importers {
namespace {

/// The word after the line's last colon, without a closing bracket.
std::string last_value(const std::string& line) {
  return text::replace_all(std::string(text::trim(line.substr(line.rfind(':') + 1))), ")", "");
}

void read_parameter(const std::string& line, DiskSpdTarget& target) {
  const auto integer = [](const std::string& word) {
    return text::parse_integer(word).value_or(0);
  };
  // Early versions turn both caches off together, and say so in one line.
  const bool both_off =
      line.starts_with("software and hardware") && line.ends_with("cache disabled");
  if (both_off || line == "software cache disabled") target.cached = false;
  if (both_off || text::contains(line, "writethrough on")) target.write_through = true;
  if (line == "performing write test") target.write_percent = 100;
  if (line.starts_with("performing mix test")) {
    // Early versions give the ratio the other way round.
    const auto parts = text::split(last_value(line), '/');
    target.write_percent =
        integer(text::contains(line, "write/read") ? parts.front() : parts.back());
  }
  if (line.starts_with("block size:"))
    target.block_bytes = text::parse_bytes(last_value(line)).value_or(0);
  if (line.starts_with("using random I/O")) target.random = true;
  if (line.starts_with("using mixed random")) target.random = target.partly_random = true;
  if (line.starts_with("number of outstanding I/O operations"))
    target.queue_depth = integer(last_value(line));
  if (line.starts_with("throughput rate-limited") ||
      (line.starts_with("think time:") && last_value(line) != "0ms"))
    target.throttled = true;
}

std::vector<std::string> cells_in(const std::string& line) {
  std::vector<std::string> cells = text::split(line, '|');
  for (std::string& cell : cells) cell = std::string(text::trim(cell));
  return cells;
}

class DiskSpdText {
 public:
  void read(const std::string& line, int number, Imported& imported) {
    if (line == "Input parameters:" && !spans_.empty())
      throw text::InputError(
          fmt::format(":{}: a second report starts here; keep one to a file", number));
    if (line.starts_with("timespan:")) spans_.emplace_back();
    if (line.starts_with("start time:"))
      imported.started = time_from_digits(std::string(text::trim(line.substr(line.find(':') + 1))));
    if (line.starts_with("Results for timespan") && ++results_ > spans_.size()) {
      throw text::InputError(fmt::format(
          ":{}: these results lack their parameters; copy all of DiskSpd's output", number));
    }
    // The sums over several time spans follow this line.
    summed_ = summed_ || (line == "Total:" && results_ > 1);
    if (spans_.empty() || summed_) return;
    if (results_ > 0) {
      read_result(line, number, spans_[results_ - 1]);
      return;
    }
    std::vector<DiskSpdTarget>& targets = spans_.back().targets;
    // With -O, the depth is given once, for all targets.
    if (line.starts_with("number of outstanding") && targets.empty()) read_parameter(line, shared_);
    if (line.starts_with("path:")) targets.push_back(shared_);
    if (!targets.empty()) read_parameter(line, targets.back());
  }

  void finish(Imported& imported) const {
    if (results_ < spans_.size() || totals_read_ < 2 * spans_.size())
      throw text::InputError(
          ": DiskSpd's report is cut off; run it again, or copy all of its output");
    for (const DiskSpdSpan& span : spans_) add_span(span, imported);
  }

 private:
  void read_result(const std::string& line, int number, DiskSpdSpan& span) {
    if (line.starts_with("actual test time:"))
      span.seconds = text::parse_duration_ns(last_value(line)).value_or(0) / 1e9;
    if (line.starts_with("thread count:"))
      span.threads = text::parse_integer(last_value(line)).value_or(0);
    if (line == "Total IO" || line == "Read IO" || line == "Write IO") table_ = line;
    const std::vector<std::string> cells = cells_in(line);
    if (cells.size() < 4) return;
    if (const auto open = line.rfind('(');
        table_ == "Total IO" && line.ends_with("B)") && open != std::string::npos) {
      // Its "MB" is a power of two, as its "MiB" is.
      const std::string size = line.substr(open + 1, line.find_last_not_of("iB)") - open);
      span.file_bytes = text::parse_bytes(size).value_or(0);
    }
    if (line.starts_with("total:") && (table_ == "Read IO" || table_ == "Write IO"))
      read_totals(cells, number, table_ == "Read IO" ? span.read : span.write);
    // With several targets, the last table of latencies is that of all of them.
    for (const auto& [label, percent] :
         {std::pair("50th", 50.0), std::pair("99th", 99.0), std::pair("3-nines", 99.9)}) {
      if (cells[0] != label) continue;
      add_percentile(span.read, percent, text::parse_real(cells[1]));
      add_percentile(span.write, percent, text::parse_real(cells[2]));
    }
    if (cells[0] == "thread") has_latency_ = text::contains(line, "AvgLat");
  }

  /// The columns are bytes, I/Os, MiB/s, I/O per s, and with -L the mean latency.
  void read_totals(const std::vector<std::string>& cells, int number, DiskSpdTotals& totals) {
    const auto bytes = text::parse_real(last_value(cells[0]));
    const auto count = text::parse_real(cells[1]);
    const auto iops = text::parse_real(cells[3]);
    if (!bytes || !count || !iops)
      throw text::InputError(fmt::format(":{}: these totals are not all numbers", number));
    totals = {*bytes, *count, *iops};
    if (has_latency_ && cells.size() > 4)
      totals.mean_latency_ms = text::parse_real(cells[4]).value_or(0);
    ++totals_read_;
  }

  std::vector<DiskSpdSpan> spans_;
  DiskSpdTarget shared_;
  std::size_t results_ = 0;  ///< How many time spans' results have begun.
  std::size_t totals_read_ = 0;
  std::string table_;
  bool has_latency_ = false;
  bool summed_ = false;
};

}  // namespace

Match recognise_diskspd_text(const std::string& text) {
  const bool has_results = text::contains(text, "Results for timespan") ||
                           (text::contains(text, "Total IO") && text::contains(text, "I/O per s"));
  const bool has_parameters =
      text::contains(text, "Input parameters:") && text::contains(text, "timespan:");
  return has_results || has_parameters ? Match::signature : Match::none;
}

void read_diskspd_text(const std::string& text, ImportedSides& sides) {
  if (!text::contains(text, "timespan:")) {
    throw text::InputError(
        ": it has DiskSpd's results without their parameters; copy all of its output, or type the "
        "figures into a table of name,value,unit");
  }
  Imported& imported = sides.side();
  imported.tool = "DiskSpd";
  DiskSpdText report;
  int number = 0;
  for (const std::string& typed : text::split(text, '\n')) {
    std::string line =
        text::join(text::words(text::replace_all(typed.substr(0, 2000), "\u00A0", " ")), " ");
    line.erase(0, line.find_first_not_of("> "));
    report.read(line, ++number, imported);
  }
  report.finish(imported);
}

}  // namespace mitibench::importers
