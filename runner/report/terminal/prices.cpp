#include "report/terminal/prices.h"

#include <fmt/format.h>

#include <algorithm>

#include "text/strings.h"
#include "text/units.h"

namespace mitibench::report {
namespace {

using model::NoPrice;

std::string obstacle_text(const figures::Price& price) {
  switch (price.mechanism.obstacle.value()) {
    case NoPrice::privileged:
      return "Only the kernel can do this.";
    case NoPrice::cpu_setting:
      return "This is a setting of the CPU, with no code to copy.";
    case NoPrice::built_in:
      return "This is woven into the kernel's code, and no boot option turns it off.";
    case NoPrice::kernel_data:
      return "This works on data that only the kernel has.";
    case NoPrice::undescribed:
      return "The system does not say how it does this.";
    case NoPrice::not_clearing:
      return "The kernel tries this, but does not say that the microcode clears anything.";
    case NoPrice::replaced:
      return "Since Linux 6.12 the kernel masks the pointer in place of this fence.";
    case NoPrice::other_architecture:
      return "Sequences can be priced only on x86-64.";
    case NoPrice::emulated:
      return "A time under emulation says nothing of hardware.";
    case NoPrice::not_asked:
      return "This run did not price it. The profiles quick and standard do.";
    case NoPrice::not_measured:
      break;
  }
  return price.failure.empty()
             ? "The run ended before it was priced, or its release had no copy to time."
             : fmt::format("It could not be timed: {}.", price.failure);
}

bool needs_campaign(const figures::Price& price) {
  const auto obstacle = price.mechanism.obstacle;
  return obstacle && obstacle != NoPrice::built_in && obstacle != NoPrice::emulated &&
         obstacle != NoPrice::replaced && obstacle != NoPrice::not_asked;
}

std::string campaign_for(const model::Run& run) {
  return run.state.os == "windows" ? "windows-policy" : "attribution";
}

/// Empty if the run has no syscall.null.
std::string entry_bound(const model::Run& run) {
  const auto call_ns = figures::null_system_call_ns(run);
  if (!call_ns) return "";
  return fmt::format(
      "A system call that does nothing takes {} here, so all that runs on the way into the kernel "
      "and out again takes less than that.",
      text::format_duration(*call_ns));
}

std::string served_by(const figures::Price& price, const model::Run& run) {
  std::vector<std::string> titles;
  for (const std::string& name : price.mechanism.mitigations)
    titles.push_back(run.state.mitigations.at(name).title);
  return text::join(titles, ", ");
}

void write_shares(Page& page, const std::vector<figures::Price>& prices) {
  for (const figures::Price& price : prices) {
    if (!price.figures || !price.figures->calls_per_s_for_one_percent) continue;
    const auto& share = price.figures->share_of_system_call;
    page.paragraph(
        fmt::format(
            "{} {}takes 1% of a CPU at {} calls a second.", title_of(price),
            share ? fmt::format("is {:.0f}% of a system call that does nothing, and ", *share * 100)
                  : "",
            text::trim(text::format_scaled(*price.figures->calls_per_s_for_one_percent, ""))),
        2);
  }
}

/// Gives each reason once, with the mechanisms that it applies to.
void write_unpriced(Page& page, const std::vector<figures::Price>& prices, const model::Run& run) {
  std::vector<std::pair<std::string, std::vector<std::string>>> groups;
  for (const figures::Price& price : prices) {
    if (price.figures) continue;
    const std::string reason = obstacle_text(price);
    auto group = std::ranges::find_if(groups, [&](const auto& one) { return one.first == reason; });
    if (group == groups.end()) group = groups.insert(group, {reason, {}});
    group->second.push_back(fmt::format("{} ({})", title_of(price), served_by(price, run)));
  }
  for (const auto& [reason, names] : groups)
    page.field("No price", fmt::format("{}. {}", text::join(names, ", "), reason));
  if (std::ranges::any_of(prices, needs_campaign)) {
    if (const std::string bound = entry_bound(run); !bound.empty()) page.field("A bound", bound);
    page.field("To measure",
               fmt::format("The campaign '{}' turns mitigations off across restarts. Start with "
                           "'mitibench campaign init {}'.",
                           campaign_for(run), campaign_for(run)));
  }
}

}  // namespace

bool is_above_zero(const figures::PriceFigures& figures) {
  return figures.low_ns >= 0.05;
}

std::string title_of(const figures::Price& price) {
  return text::replace_all(std::string(price.mechanism.row().title), "_", " ") +
         (price.core_kind.empty() ? "" : " on " + price.core_kind + " cores");
}

Table prices_table(const std::vector<figures::Price>& prices, const model::Run& run) {
  Table table{
      {{"Mechanism"}, {"Against"}, {"ns (95% interval)", true}, {"Cycles", true}, {"For each"}}};
  for (const figures::Price& price : prices) {
    if (!price.figures) continue;
    const figures::PriceFigures& figures = *price.figures;
    const bool seen = is_above_zero(figures);
    table.rows.push_back(
        {title_of(price), served_by(price, run),
         seen
             ? fmt::format("{:.1f} ({:.1f} to {:.1f})", figures.ns, figures.low_ns, figures.high_ns)
             : fmt::format("under {:.1f}", std::max(figures.high_ns, 0.0) + 0.1),
         seen ? fmt::format("{:.{}f}", figures.cycles, figures.cycles < 10 ? 1 : 0) : "-",
         std::string(price.mechanism.row().event)});
  }
  return table;
}

std::string why_no_price(const figures::Price& price, const model::Run& run) {
  std::string reason = obstacle_text(price);
  if (const std::string bound = entry_bound(run);
      !bound.empty() && price.mechanism.row().once_per_system_call)
    reason += ' ' + bound;
  if (needs_campaign(price))
    reason += fmt::format(" The campaign '{}' measures it across restarts.", campaign_for(run));
  return reason;
}

void write_prices(Page& page, const model::Run& run) {
  const std::vector<figures::Price> prices = figures::prices_of(run);
  if (!run.priced || prices.empty()) return;
  page.heading("What the mitigations that are on cost");
  if (const Table table = prices_table(prices, run); !table.rows.empty()) {
    page.table(table);
    write_shares(page, prices);
    page.paragraph(
        "These are prices of a copy in an ordinary program, without the cache and branch misses "
        "that follow in a kernel. They do not say what a whole application loses.",
        2);
  }
  write_unpriced(page, prices, run);
}

}  // namespace mitibench::report
