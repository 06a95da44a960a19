#include "campaign/status.h"

#include <fmt/format.h>

#include <algorithm>

#include "report/json/documents.h"
#include "report/json/run.h"
#include "report/terminal/baseline.h"
#include "report/terminal/comparison.h"
#include "report/terminal/first_screen.h"
#include "text/strings.h"

namespace mitibench::campaign {
namespace {

int runs_needed(const CampaignStatus& status, const Stage& stage) {
  const bool ineffective = std::ranges::count(status.ledger.ineffective, stage.name) > 0;
  return ineffective ? 0 : runs_wanted(status.campaign, status.finished, stage);
}

/// A stage that cannot be measured again is left with its spoiled runs, if it has no others.
const compare::Runs& runs_of(const CampaignStatus& status, const Stage& stage) {
  return stage.name == status.outcome.stage ? status.finished.sound(stage.name)
                                            : status.finished.of(stage.name);
}

std::size_t failed_runs(const CampaignStatus& status, const Stage& stage) {
  return std::ranges::count_if(status.finished.of(stage.name), &model::Run::has_failure);
}

std::size_t boots_of(const CampaignStatus& status, const Stage& stage) {
  return compare::Side{"", runs_of(status, stage)}.boots();
}

/// The first stage's runs, while they are all that the campaign has.
compare::Runs baseline_of(const CampaignStatus& status) {
  if (status.outcome.next == Next::done || status.finished.stages().size() != 1) return {};
  return status.finished.of(status.finished.stages().front());
}

}  // namespace

void write_status(report::TextPage& page, const CampaignStatus& status,
                  const std::string& command) {
  if (const auto& comparison = status.comparison) {
    status.detail == report::Detail::what_moved&& report::fits_first_screen(*comparison)
        ? report::write_first_screen(page, *comparison)
        : report::write_comparison(page, *comparison, status.detail);
  }
  page.heading("Campaign " + status.campaign.name);
  report::Table table{{{"Stage"}, {"Runs", true}, {"Boots", true}, {""}}};
  for (const Stage& stage : status.campaign.stages) {
    const int needed = runs_needed(status, stage);
    Words notes;
    if (needed == 0) notes.emplace_back("its switch changed nothing");
    if (stage.name == status.outcome.stage) notes.emplace_back("next");
    if (const std::size_t failed = failed_runs(status, stage); failed > 0)
      notes.push_back("trials failed in " + text::counted(failed, "run"));
    if (const std::size_t spoiled = status.finished.spoiled(stage.name).size(); spoiled > 0)
      notes.push_back(text::counted(spoiled, "spoiled run"));
    table.rows.push_back({stage.name,
                          fmt::format("{} of {}", runs_of(status, stage).size(), needed),
                          std::to_string(boots_of(status, stage)), text::join(notes, "; ")});
  }
  page.table(table);
  report::write_baseline_in_full(page, baseline_of(status));
  if (!status.ledger.error.empty()) {
    page.heading("FAILED");
    for (const std::string& line : text::split(status.ledger.error, '\n')) page.paragraph(line, 2);
  }
  page.heading(status.outcome.next == Next::done ? "Done" : "Next");
  for (const std::string& line : text::split(status.outcome.message, '\n')) {
    // A command is to be copied, so it must stay on one line.
    line.starts_with("reg ") ? page.literal("", line) : page.paragraph(line, 2);
  }
  if (status.outcome.next != Next::done)
    page.literal(status.outcome.next == Next::run ? "Run" : "Then run", command);
}

text::Json status_json(const CampaignStatus& status) {
  text::Json json;
  json["format"] = "mitibench-campaign/1";
  json["name"] = status.campaign.name;
  json["stage"] = text::null_if_empty(status.outcome.stage);
  json["next"] = to_text(status.outcome.next);
  json["message"] = status.outcome.message;
  json["asked"] = !status.ledger.question.empty();
  json["error"] = text::null_if_empty(status.ledger.error);
  for (const Stage& stage : status.campaign.stages) {
    text::Json& entry = json["stages"].emplace_back();
    entry["name"] = stage.name;
    entry["runs"] = runs_of(status, stage).size();
    entry["runs_needed"] = runs_needed(status, stage);
    entry["runs_with_failures"] = failed_runs(status, stage);
    entry["runs_spoiled"] = status.finished.spoiled(stage.name).size();
    entry["boots"] = boots_of(status, stage);
  }
  json["baseline"] = report::baseline_json(compare::sensitivity_of(baseline_of(status)));
  json["comparison"] =
      status.comparison ? report::comparison_json(*status.comparison) : text::Json();
  return json;
}

}  // namespace mitibench::campaign
