#include "campaign/ledger.h"

#include <fmt/format.h>

#include <algorithm>

#include "model/json.h"
#include "text/error.h"
#include "text/strings.h"

namespace mitibench::campaign {

// This is NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE for ordered JSON, which the macro in version 3.11 of
// the library does not take. The stored keys keep this order, and every one of them is required.
#define MITIBENCH_JSON_FIELDS(Type, ...)                                            \
  static void to_json(text::Json& nlohmann_json_j, const Type& nlohmann_json_t) {   \
    NLOHMANN_JSON_EXPAND(NLOHMANN_JSON_PASTE(NLOHMANN_JSON_TO, __VA_ARGS__))        \
  }                                                                                 \
  static void from_json(const text::Json& nlohmann_json_j, Type& nlohmann_json_t) { \
    NLOHMANN_JSON_EXPAND(NLOHMANN_JSON_PASTE(NLOHMANN_JSON_FROM, __VA_ARGS__))      \
  }

// The ledger's lists of stages are added by ledger_text and parse_ledger.
MITIBENCH_JSON_FIELDS(Ledger, id, machine, profile, ineffective, own_arguments, used_arguments,
                      question, question_boot, questions, spent_boot, restarting_boot,
                      restarting_uptime_ns, idle_restarts, performed, unfinished, ended, stopped,
                      error)
#undef MITIBENCH_JSON_FIELDS

static void to_json(text::Json& json, const RegistryChange& change) {
  json = {{"key", change.where.key},
          {"name", change.where.name},
          {"number", change.number},
          {"adds_bits", change.adds_bits}};
}

static RegistryName registry_name_from(const text::Json& json) {
  return {json.at("key").get<std::string>(), json.at("name").get<std::string>()};
}

static void to_json(text::Json& json, const Stage& stage) {
  json = {{"name", stage.name},     {"expect", stage.expect},
          {"manual", stage.manual}, {"kernel_args", stage.kernel_args},
          {"enter", stage.enter},   {"leave", stage.leave},
          {"reboot", stage.reboot}, {"reversible", stage.reversible}};
  if (!stage.check.empty()) json["check"] = stage.check;
  if (!stage.meta.empty()) json["meta"] = stage.meta;
  if (!stage.registry.empty()) json["registry"] = stage.registry;
  if (stage.is_in_doubt) json["is_in_doubt"] = true;
}

static void from_json(const text::Json& json, Stage& stage) {
  stage = {json.at("name").get<std::string>(),   json.at("expect").get<Expectations>(),
           json.at("manual").get<std::string>(), json.at("kernel_args").get<Words>(),
           json.at("enter").get<Words>(),        json.at("leave").get<Words>(),
           json.at("reboot").get<bool>(),        json.at("reversible").get<bool>(),
           json.value("check", Words()),         model::strings_from(text::member(json, "meta"))};
  stage.is_in_doubt = json.value("is_in_doubt", false);
  for (const text::Json& change : text::member(json, "registry")) {
    stage.registry.push_back({registry_name_from(change), change.at("number").get<std::uint32_t>(),
                              change.at("adds_bits").get<bool>()});
  }
}

namespace {

constexpr const char* kLedgerFormat = "mitibench-campaign-state/1";

text::Json registry_json(const RegistryValues& values) {
  text::Json json = text::Json::array();
  for (const auto& [where, number] : values)
    json.push_back({{"key", where.key}, {"name", where.name}, {"number", text::or_null(number)}});
  return json;
}

RegistryValues registry_from(const text::Json& json) {
  RegistryValues values;
  for (const text::Json& value : json) {
    auto& number = values[registry_name_from(value)];
    if (!value.at("number").is_null()) number = value.at("number").get<std::uint32_t>();
  }
  return values;
}

[[noreturn]] void refuse_damaged(const std::string& file, const std::string& damage) {
  throw text::InputError(fmt::format(
      "{} is damaged ({}); restore it, or delete it to have it rebuilt from the results", file,
      damage));
}

/// Brings what earlier releases stored into today's form.
void migrate(Ledger& ledger) {
  // Release 0.2 marked a stage that is in doubt by its name.
  const auto take_remark = [](Stage& stage) {
    constexpr std::string_view kRemark = " (if it is in force)";
    if (!stage.name.ends_with(kRemark)) return;
    stage.name.resize(stage.name.size() - kRemark.size());
    stage.is_in_doubt = true;
  };
  std::ranges::for_each(ledger.printed_leaves, take_remark);
  for (Entered& entered : ledger.entered) {
    take_remark(entered.stage);
    // Release 0.1 noted only that it had asked for a step that cannot be undone.
    if (ledger.reached.empty() && entered.stage.is_irreversible() && entered.asked &&
        !entered.stage.manual.empty())
      ledger.reached = entered.stage.name;
  }
}

/// "rounds was 10 and is now 20", for each value that differs.
Words changes_between(const text::Json& old, const text::Json& now) {
  Words changes;
  for (const text::Json& step : text::Json::diff(old, now)) {
    const text::Json::json_pointer pointer(
        text::replace_all(step.at("path").get<std::string>(), "/-", "/999999"));
    const auto at = [&](const text::Json& json) {
      return json.contains(pointer) ? text::to_line(json.at(pointer)) : "absent";
    };
    changes.push_back(fmt::format(
        "{} was {} and is now {}", text::replace_all(pointer.to_string(), "/999999", "").substr(1),
        at(old), step.contains("value") ? text::to_line(step.at("value")) : "absent"));
  }
  if (changes.size() > 5) changes.resize(5);
  return changes;
}

[[noreturn]] void refuse_edit(const std::string& what) {
  throw text::InputError(
      fmt::format("{}. Runs from before and after that cannot be mixed: undo the edit, or start "
                  "afresh with another name or --out",
                  what));
}

/// Only among stages that take turns can one without runs stand before one that has some.
void require_no_stage_passed_over(const Campaign& campaign, const Words& with_runs) {
  const Stage* empty = nullptr;
  for (const Stage& stage : campaign.stages) {
    if (std::ranges::count(with_runs, stage.name) == 0) {
      if (empty == nullptr || empty->alternates()) empty = &stage;
    } else if (empty != nullptr && !(empty->alternates() && stage.alternates())) {
      throw text::InputError(fmt::format(
          "the stage '{}' has no runs, and the campaign cannot go back to it from '{}'; move it "
          "later in the file, or restore its results",
          empty->name, stage.name));
    }
  }
}

}  // namespace

std::string ledger_text(const Ledger& ledger) {
  text::Json json;
  json["format"] = kLedgerFormat;
  to_json(json, ledger);
  json["measured"] = ledger.measured;
  json["derived"] = ledger.derived;
  json["printed_leaves"] = ledger.printed_leaves;
  json["entered"] = text::Json::array();
  for (const Entered& entered : ledger.entered) {
    text::Json& entry = json["entered"].emplace_back(entered.stage);
    entry["boot"] = entered.boot;
    entry["asked"] = entered.asked;
    entry["begun"] = entered.begun;
    entry["printed"] = entered.printed;
  }
  if (ledger.rehearsed) json["rehearsed"] = true;
  if (!ledger.notice.empty()) json["notice"] = ledger.notice;
  if (ledger.spoiled_runs > 0) json["spoiled_runs"] = ledger.spoiled_runs;
  if (!ledger.conditions_told.empty()) json["conditions_told"] = ledger.conditions_told;
  if (!ledger.reached.empty()) {
    json["reached"] = {{"stage", ledger.reached},
                       {"before_step", ledger.before_step},
                       {"shortfall_told", ledger.shortfall_told}};
  }
  if (!ledger.seen_registry.empty() || ledger.registry_is_changed) {
    json["registry"] = {{"is_changed", ledger.registry_is_changed},
                        {"own", registry_json(ledger.own_registry)},
                        {"seen", registry_json(ledger.seen_registry)},
                        {"seen_boot", ledger.seen_registry_boot}};
  }
  return text::to_pretty(json);
}

Ledger parse_ledger(const std::string& text, const std::string& file) {
  text::Json json;
  try {
    json = text::parse_json(text);
  } catch (const text::InputError& error) {
    refuse_damaged(file, error.what());
  }
  try {
    model::require_format(json, kLedgerFormat);
    for (const char* count : {"idle_restarts", "questions"})
      model::count_from(json.at(count), 1'000'000'000);  // refuses what an int cannot hold
    auto ledger = json.get<Ledger>();
    for (const text::Json& entry : json.at("measured"))
      ledger.measured.push_back(entry.get<Stage>());
    for (const text::Json& entry : json.at("derived")) ledger.derived.push_back(entry.get<Stage>());
    for (const text::Json& entry : json.at("printed_leaves"))
      ledger.printed_leaves.push_back(entry.get<Stage>());
    for (const text::Json& entry : json.at("entered")) {
      ledger.entered.push_back({entry.get<Stage>(), entry.at("boot").get<std::string>(),
                                entry.at("asked").get<bool>(), entry.at("begun").get<bool>(),
                                entry.at("printed").get<bool>()});
    }
    ledger.rehearsed = json.value("rehearsed", false);
    ledger.notice = json.value("notice", "");
    ledger.spoiled_runs = json.value("spoiled_runs", 0);
    ledger.conditions_told = json.value("conditions_told", "");
    if (json.contains("registry")) {
      const text::Json& registry = json.at("registry");
      registry.at("is_changed").get_to(ledger.registry_is_changed);
      ledger.own_registry = registry_from(registry.at("own"));
      ledger.seen_registry = registry_from(registry.at("seen"));
      registry.at("seen_boot").get_to(ledger.seen_registry_boot);
    }
    if (json.contains("reached")) {
      const text::Json& reached = json.at("reached");
      reached.at("stage").get_to(ledger.reached);
      reached.at("before_step").get_to(ledger.before_step);
      reached.at("shortfall_told").get_to(ledger.shortfall_told);
    }
    migrate(ledger);
    return ledger;
  } catch (const text::InputError& error) {
    throw text::InputError(fmt::format("{}: {}", file, error.what()));
  } catch (const text::Json::exception& error) {
    refuse_damaged(file, text::describe(error));
  }
}

void require_unchanged(const Ledger& ledger, const Campaign& campaign,
                       const std::string& profile_json, const Words& with_runs) {
  if (with_runs.empty()) return;
  if (!profile_json.empty()) {
    const Words changes =
        changes_between(text::parse_json(ledger.profile), text::parse_json(profile_json));
    if (!changes.empty())
      refuse_edit("the profile has changed since the campaign began: " + text::join(changes, "; "));
  }
  const Stage* previous = nullptr;
  for (const Stage& old : ledger.measured) {
    if (std::ranges::count(with_runs, old.name) == 0) continue;
    const Stage* now = campaign.find(old.name);
    if (now == nullptr)
      refuse_edit(fmt::format("the stage '{}' has runs, and is no longer in the file", old.name));
    if (previous != nullptr && now < previous)
      refuse_edit(fmt::format("the stage '{}' has runs, and has moved", old.name));
    Stage measured = old;
    // These have no part in the figures, and may need putting right.
    measured.leave = now->leave;
    measured.check = now->check;
    const Words changes = changes_between(measured, *now);
    if (!changes.empty())
      refuse_edit(fmt::format("the stage '{}' has runs, and has changed: {}", old.name,
                              text::join(changes, "; ")));
    previous = now;
  }
  require_no_stage_passed_over(campaign, with_runs);
}

}  // namespace mitibench::campaign
