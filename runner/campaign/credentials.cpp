#include "campaign/credentials.h"

#include <algorithm>

#include "campaign/consequences.h"
#include "campaign/entering.h"
#include "model/credentials.h"
#include "model/redaction.h"
#include "os/secrets.h"
#include "text/strings.h"

namespace mitibench::campaign {
namespace {

/// Rewrites what the ledger says of the stage's commands. A step that was taken must still be known
/// as taken, so that a flash tool does not run again.
void name_credentials_in_notes(Ledger& ledger, const Stage& stage) {
  Stage typed = stage;
  typed.enter = model::with_credentials(stage.enter, stage.credentials);
  std::ranges::replace(ledger.performed, step_of(typed), step_of(stage));
  if (ledger.unfinished == step_of(typed)) ledger.unfinished = step_of(stage);
  for (const Words* command : {&stage.enter, &stage.leave, &stage.check}) {
    const Words whole = model::with_credentials(*command, stage.credentials);
    if (whole == *command) continue;
    const auto rewrite = [&](std::string& note) {
      note = text::replace_all(note, as_typed(whole), as_typed(*command));
    };
    rewrite(ledger.question);
    rewrite(ledger.error);
    for (Entered& entered : ledger.entered) {
      if (entered.stage.is_in_doubt) rewrite(entered.stage.manual);
    }
  }
}

}  // namespace

void set_credentials_aside(Stage& stage) {
  // `enter` comes first, so that an edit of the others does not make it a new step.
  stage.credentials = model::set_credentials_aside({&stage.enter, &stage.leave, &stage.check});
}

void set_credentials_aside(Ledger& ledger, const Campaign& campaign) {
  ledger.profile = model::without_credentials(ledger.profile);
  const auto clean = [&](Stage& stage) {
    set_credentials_aside(stage);
    name_credentials_in_notes(ledger, stage);
  };
  std::ranges::for_each(ledger.measured, clean);
  std::ranges::for_each(ledger.printed_leaves, clean);
  for (Entered& entered : ledger.entered) clean(entered.stage);
  for (const Stage& stage : campaign.stages) name_credentials_in_notes(ledger, stage);
}

CommandToRun with_credentials(const Words& command, const Stage& stage, const Campaign& campaign) {
  // A credential goes only to the very command that it was written in.
  const auto now = std::ranges::find_if(campaign.stages, [&](const Stage& one) {
    return stage.name == one.name &&
           (command == one.enter || command == one.leave || command == one.check);
  });
  model::Strings values = now != campaign.stages.end() ? now->credentials : stage.credentials;
  Words lacking;
  for (const model::Credential& one : model::find_credentials(command, false)) {
    if (!one.value.starts_with(model::kNamedSecret)) continue;
    std::string& value = values[one.name];
    if (value.empty()) value = os::environment_variable(one.name);
    if (value.empty() && std::ranges::count(lacking, one.name) == 0) lacking.push_back(one.name);
  }
  return {model::with_credentials(command, values), lacking};
}

}  // namespace mitibench::campaign
