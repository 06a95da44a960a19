// Figures in words, the same in every kind of output.
#pragma once

#include <optional>
#include <string>

#include "model/run.h"
#include "stats/change.h"

namespace mitibench::report {

/// "691 ns" or "373.9 score"; "-" for no figure.
std::string show_figure(std::optional<double> value, const std::string& unit);
/// "3.41 GHz" for the clock, "1.45 M/s" for other times, else empty.
std::string show_rate(const model::Case& item, std::optional<double> value);
/// "-17.0% to -13.2%"; "-" for none.
std::string show_interval(const stats::Change& change);
/// The metric's figure in the unit that the metric table gives it, or "-" if it is absent.
std::string show_metric(const model::Metrics& metrics, std::string_view name);

/// A case's figure in the unit that people know it by: MB/s for a drive, and GHz for the clock.
struct Reading {
  double value = 0;
  std::string text;
  bool higher_is_better = false;
};

/// `metrics` go with the figure `whole`, of which `figure` may be the undisturbed part.
Reading reading_of(const model::Case& item, double figure, const model::Metrics& metrics,
                   double whole);
/// Of the series' good trials, of which there is at least one.
Reading reading_of(const model::Run& run, const model::Series& series);

/// The same as a rate where it is a time, so that more is better: "5.56 M/s".
std::string show_speed(const model::Run& run, const model::Series& series);

/// What the titles of disk tests mean.
inline constexpr const char* kDiskTitleKey =
    "RND is random and SEQ sequential access, in blocks of the size given. Q is the requests in "
    "flight, and T the threads.";

/// "2026-01-09 10:00:00", in UTC.
std::string show_time(const model::Run& run);

/// "protection against Spectre v2".
std::string protection_of(const model::Variant& variant);

/// The case's title, followed by its variant if that mitigates anything, and by its marks.
std::string marked_title(const model::Case& item, const model::Variant& variant,
                         const std::set<std::string>& marks);
/// The case's name or given title, followed by any marks such as "(unverified)".
std::string marked_name(const model::Case& item);

}  // namespace mitibench::report
