#include "report/terminal/first_screen.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "compare/sensitivity.h"
#include "figures/validity.h"
#include "report/terminal/state.h"
#include "report/words/figures.h"
#include "report/words/finding.h"
#include "report/words/names.h"
#include "report/words/validity.h"
#include "text/strings.h"
#include "text/unicode.h"

namespace mitibench::report {
namespace {

constexpr std::size_t kScreenLines = 24;

using Speeds = std::vector<std::pair<std::string, std::string>>;

std::size_t lines_in(const TextPage& page) {
  return std::ranges::count(page.text(), '\n');
}

/// As many of its whole sentences as fit in so many lines. The first is cut short if it must be.
std::string within_lines(std::string text, std::size_t most) {
  const auto fits = [&] { return wrap(text::printable(text), kScreenColumns).size() <= most; };
  while (!fits() && text::contains(text, ". ")) text.resize(text.rfind(". ") + 1);
  if (fits()) return text;
  std::vector<std::string> lines = wrap(text::printable(text), kScreenColumns - 2);
  lines.resize(most);
  return text::join(lines, " ") + "…";
}

std::string machine_sentence(const model::Run& run) {
  std::vector<std::string> parts{machines_in_words({&run}), run.state.text("cpu.name").value_or(""),
                                 "BIOS " + model::to_text(run.state.fact("firmware.bios_version")),
                                 run.state.text("system.name").value_or("")};
  if (parts[0] == parts[1]) parts[1].clear();
  std::erase(parts, "");
  return text::join(parts, ", ");
}

/// The tests that gave no figure with that status, and the first one's reason.
std::string trouble_sentence(const model::Run& run, model::Status status) {
  std::vector<std::string> titles;
  std::string reason;
  for (const model::Series& series : run.series) {
    const std::string& title = run.case_of(series).title_or_name();
    if (series.status() != status || std::ranges::count(titles, title) > 0) continue;
    if (status == model::Status::skipped && series.variant_index > 0) continue;
    if (titles.empty()) reason = series.reason();
    titles.push_back(title);
  }
  if (titles.empty()) return "";
  return fmt::format("{}: {} ({})", status == model::Status::failed ? "FAILED" : "Skipped",
                     text::listed(titles, 2), reason);
}

std::string unmeasured_switches(const model::Run& run) {
  std::vector<std::string> names;
  for (std::size_t v = 1; v < run.variants.size(); ++v) {
    if (why_skipped(run, v)) names.push_back("“" + run.variants[v].name + "”");
  }
  return names.empty() ? ""
                       : fmt::format("This machine cannot switch on {}.", text::listed(names, 2));
}

std::string baseline_sentence(const compare::Runs& baseline) {
  const auto sensitivity = compare::sensitivity_of(baseline);
  if (!sensitivity || baseline.front()->label.empty() || !sensitivity->cases.front().loss)
    return "";
  return fmt::format("As a baseline of {}, it could show a loss of {:.0f}% at best.",
                     text::counted(sensitivity->runs, "run"),
                     std::ceil(sensitivity->cases.front().loss.value() * 100 - 1e-9));
}

Speeds speeds_of(const model::Run& run) {
  Speeds speeds;
  for (std::size_t c = 0; c < run.cases.size(); ++c) {
    const model::Series* series = run.find(c, 0);
    if (series == nullptr || series->samples.empty()) continue;
    const bool is_time = series->own_figure && !run.cases[c].higher_is_better;
    speeds.emplace_back(marked_title(run.cases[c], {}, run.cases[c].marks),
                        show_speed(run, *series) + (is_time ? " (less is better)" : ""));
  }
  return speeds;
}

/// The first of the speeds that fit in so many rows, in two columns if no title has to be broken.
Table speeds_table(const Speeds& speeds, std::size_t rows, std::size_t columns) {
  const std::size_t count = std::min(speeds.size(), rows * columns);
  Table table{.rows = std::vector<std::vector<std::string>>((count + columns - 1) / columns)};
  for (std::size_t c = 0; c < columns; ++c) {
    table.columns.insert(table.columns.end(), {{c == 0 ? "Test" : ""}, {"Speed", true}});
    for (std::size_t r = 0; r < table.rows.size(); ++r) {
      const std::size_t i = c * table.rows.size() + r;
      table.rows[r].push_back(i < count ? text::printable(speeds[i].first) : "");
      table.rows[r].push_back(i < count ? speeds[i].second : "");
    }
  }
  return table;
}

/// Returns how many it showed.
std::size_t write_speeds(TextPage& page, const Speeds& speeds, std::size_t lines) {
  if (speeds.empty()) return 0;
  for (std::size_t count = speeds.size(); count > 0; --count) {
    const Speeds first(speeds.begin(), speeds.begin() + static_cast<std::ptrdiff_t>(count));
    for (const std::size_t columns : {1U, 2U}) {
      const Table table = speeds_table(first, count, columns);
      TextPage trial(false, kScreenColumns);
      trial.table(table);
      if (lines_in(trial) > lines || (columns > 1 && lines_in(trial) > table.rows.size() + 1))
        continue;
      page.table(table);
      return count;
    }
  }
  return 0;
}

}  // namespace

void write_first_screen(TextPage& page, const compare::Runs& runs, const compare::Runs& baseline,
                        const NextStep& next) {
  const model::Run& run = *runs.back();
  const auto say = [](TextPage& into, const std::string& text, std::size_t lines) {
    if (!text.empty()) into.paragraph(within_lines(text, lines));
  };
  const std::string failed = trouble_sentence(run, model::Status::failed);
  const std::string protection = protection_sentence(run.state);
  page.heading(within_lines(machine_sentence(run), 2));
  say(page,
      grade_sentence({&run}) +
          (figures::is_spoiled(&run) ? " Measure again when that has ended." : ""),
      2);
  say(page,
      protection.empty() ? "Protection is unknown: the system does not report it." : protection, 3);
  say(page, failed.empty() ? trouble_sentence(run, model::Status::skipped) : failed, 2);

  // The speeds get the lines that the rest leaves.
  const Finding finding = finding_of(run);
  Sentences costs = finding.moved;
  costs.resize(std::min<std::size_t>(costs.size(), 2));
  const auto write_rest = [&](TextPage& into, std::size_t left_out) {
    into.gap();
    for (const std::string& cost : costs) say(into, cost, 3);
    say(into, costs.size() < 2 ? unmeasured_switches(run) : "", 1);
    say(into, text::join(finding.context, " "), 2);
    say(into, baseline_sentence(baseline), 1);
    say(into, "Next: " + next.purpose, 1);
    if (!next.commands.empty()) into.command(next.commands.front());
    say(into,
        fmt::format(
            "--all adds {}{}every table{}. It is saved in",
            runs.size() > 1 ? text::counted(runs.size() - 1, "run") + ", " : "",
            left_out > 0 ? text::counted(left_out, "speed") + ", " : "",
            run.warnings.empty() ? "" : ", and " + text::counted(run.warnings.size(), "warning")),
        1);
    into.command(run.file.empty() ? "no file; --all says why" : run.file);
  };
  TextPage rest(false, kScreenColumns);
  write_rest(rest, 0);
  const std::size_t used = lines_in(page) + lines_in(rest) + 1;
  const Speeds speeds = speeds_of(run);
  const std::size_t shown =
      write_speeds(page, speeds, kScreenLines - std::min(used, kScreenLines - 2));
  write_rest(page, speeds.size() - shown);
}

}  // namespace mitibench::report
