#include "report/html/captions.h"

#include <fmt/format.h>

#include <cmath>

#include "report/tables/comparison_tables.h"
#include "report/words/movements.h"
#include "report/words/names.h"
#include "text/strings.h"
#include "text/units.h"

namespace mitibench::report {
namespace {

std::string plain_number(double value) {
  return std::abs(value) < 1e-3 || std::abs(value) >= 1e5 ? text::format_number(value)
                                                          : fmt::format("{:.5g}", value);
}

}  // namespace

Caption caption_for(std::string title, const compare::Runs& runs, std::string caveat) {
  const model::Strings sentences{{"guest", " Measured in a virtual machine."},
                                 {"emulated", " The machine was emulated."},
                                 {"incomplete", " A run stopped early."},
                                 {"spoiled", " A run is spoiled."},
                                 {"imported", " Imported from another tool."}};
  for (const std::string& mark : marks_of(runs)) caveat += sentences.at(mark);
  return {std::move(title), setup_line(runs), std::string(text::trim(caveat))};
}

Chart speed_chart(std::string title, const compare::Runs& runs, double margin) {
  return {.caption = caption_for(
              std::move(title), runs,
              fmt::format("Each line spans the changes that the measurements do not rule out (95% "
                          "interval). A change within the shaded {:g}% counts as none.",
                          margin * 100)),
          .axis = "Change in speed; left is slower",
          .tick = percent_tick,
          .from_zero = true,
          .margin = margin};
}

Mark change_mark(const figures::Judgement& judgement) {
  const stats::Change lead = judgement.lead();
  return {lead.change, lead.verdict == stats::Verdict::inconclusive ? Shape::ring : Shape::dot,
          lead.useful_interval(), lead.verdict};
}

std::string change_note(const figures::Judgement& judgement) {
  const std::string words = speed_in_words(judgement.lead().change);
  if (judgement.verdict == stats::Verdict::equivalent) return "unchanged";
  return judgement.lead().moved() ? words : words + ", unproved";
}

std::string percent_tick(double fraction) {
  return fraction == 0 ? "0" : (fraction > 0 ? "+" : "") + plain_number(fraction * 100) + '%';
}

std::string figure_tick(double value, const std::string& unit) {
  if (unit != "ns") return plain_number(value);
  const double size = std::abs(value);
  if (size < 1e3) return plain_number(value) + " ns";
  if (size < 1e6) return plain_number(value / 1e3) + " µs";
  return size < 1e9 ? plain_number(value / 1e6) + " ms" : plain_number(value / 1e9) + " s";
}

}  // namespace mitibench::report
