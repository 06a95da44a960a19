// How far a campaign has come.
#pragma once

#include <optional>

#include "campaign/decide.h"
#include "compare/comparison.h"
#include "report/terminal/text_page.h"
#include "text/json.h"

namespace mitibench::campaign {

struct CampaignStatus {
  const Campaign& campaign;
  const Ledger& ledger;
  const FinishedRuns& finished;
  Outcome outcome;
  std::optional<compare::Comparison> comparison;  ///< once it is done, if two stages have runs
  report::Detail detail = report::Detail::what_moved;
};

/// `command` is how to take the next step.
void write_status(report::TextPage& page, const CampaignStatus& status, const std::string& command);
/// "mitibench-campaign/1".
text::Json status_json(const CampaignStatus& status);

}  // namespace mitibench::campaign
