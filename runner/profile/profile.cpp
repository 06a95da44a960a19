#include "profile/profile.h"

#include <fmt/format.h>

#include <algorithm>

#include "model/json.h"
#include "model/redaction.h"
#include "model/titles.h"
#include "profile/matrix.h"
#include "profile/meta.h"
#include "profile/stopping_options.h"
#include "text/error.h"
#include "text/strings.h"
#include "text/unicode.h"
#include "text/units.h"

namespace mitibench::profile {
namespace {

constexpr double kSecond = 1e9;
constexpr double kHour = 3600 * kSecond;

struct Timing {
  double trial_time_ns = 0.2 * kSecond;
  std::optional<double> timeout_ns;
  std::optional<double> precision;
};

Timing read_timing(const Node& map, Timing timing) {
  const Node* trial_time = map.find("trial_time");
  const Node* timeout = map.find("timeout");
  if (trial_time != nullptr) timing.trial_time_ns = trial_time->duration_ns(1e6, kHour);
  if (timeout != nullptr) timing.timeout_ns = timeout->duration_ns(1e6, 24 * kHour);
  if (const Node* precision = map.find("precision")) {
    try {
      timing.precision = parse_precision(precision->text(), "precision");
    } catch (const text::InputError& error) {
      precision->fail(error.what());
    }
  }
  if (timing.timeout_ns && *timing.timeout_ns <= timing.trial_time_ns) {
    (timeout != nullptr ? *timeout : map)
        .fail(fmt::format("a timeout of {} leaves no room for a trial_time of {}; raise it",
                          text::exact_duration(*timing.timeout_ns),
                          text::exact_duration(timing.trial_time_ns)));
  }
  return timing;
}

model::Variant read_variant(const Node& node) {
  node.allow_keys({"mitigate"});
  if (node.key.empty()) node.fail("a variant needs a name");
  model::Variant variant{node.key, {}};
  const Node* mitigate = node.find("mitigate");
  if (mitigate == nullptr || (mitigate->kind == Node::Kind::list && mitigate->children.empty())) {
    return variant;
  }
  const std::vector<std::string> known(model::kSwitches.begin(), model::kSwitches.end());
  for (const Node& item : mitigate->items()) {
    if (std::ranges::find(known, item.text()) == known.end()) {
      item.fail(fmt::format("unknown mitigation '{}'; {}", item.text(),
                            text::suggest(item.text(), known)));
    }
    variant.mitigate.insert(item.text());
  }
  return variant;
}

std::vector<model::Variant> read_variants(const Node* node) {
  if (node == nullptr || node->members().empty()) return {{"default", {}}};
  std::vector<model::Variant> variants;
  for (const Node& member : node->members()) {
    model::Variant variant = read_variant(member);
    const auto same = std::ranges::find(variants, variant.mitigate, &model::Variant::mitigate);
    if (same != variants.end()) {
      member.fail(fmt::format("'{}' mitigates the same as '{}'; remove one of them", variant.name,
                              same->name));
    }
    variants.push_back(std::move(variant));
  }
  return variants;
}

/// The name without credentials, even if those have yet to be set aside.
std::string shown_name(const model::ProfileCase& item) {
  model::Profile alone{.cases = {item}};
  model::set_credentials_aside(alone);
  return alone.cases.front().spec.name;
}

std::vector<std::string> names_of(const std::vector<model::ProfileCase>& cases) {
  std::vector<std::string> names;
  names.reserve(cases.size());
  for (const model::ProfileCase& item : cases) names.push_back(shown_name(item));
  return names;
}

/// `{NAME}` in the title stands for that parameter's value, as the profile gives it.
void give_title(model::ProfileCase& item, const std::string& pattern) {
  model::Strings values;
  for (const auto& [name, value] : item.given) values[name] = model::to_text(value);
  item.spec.title = text::trim(text::fill_in(pattern, values));
  item.spec.title_is_given = !item.spec.title.empty();
}

/// Turns the entries under "workloads" into cases.
class CaseReader {
 public:
  CaseReader(model::Profile& profile, const Available& available, Timing timing)
      : profile_(profile), available_(available), timing_(timing) {
    for (const model::Variant& variant : profile.variants) variant_names_.push_back(variant.name);
  }

  /// Adds a profile's cases, after those of the profile that it extends.
  void add_profile(const Node& root) {
    if (root.base) add_profile(*root.base);
    if (const Node* without = root.find("without")) {
      if (!root.base) without->fail("'without' removes cases of another profile; add 'extends'");
      remove(*without);
    }
    inherited_.clear();
    for (const model::ProfileCase& item : profile_.cases) inherited_.insert(item.spec.name);
    const Node* workloads = root.find("workloads");
    if (workloads == nullptr && !root.base)
      root.fail("no 'workloads'; add a line like 'workloads: [syscall.null]'");
    for (const Node& entry : workloads == nullptr ? std::vector<Node>() : workloads->items())
      add(entry);
  }

  /// A case that the extended profile has too takes the place of that one.
  void add(const Node& entry) {
    for (model::ProfileCase& item : cases_of(entry)) {
      if (const auto same = find(item.spec); same != profile_.cases.end()) {
        if (inherited_.erase(same->spec.name) > 0) {
          *same = std::move(item);
          continue;
        }
        entry.fail(fmt::format("{} is the same case as {} at {}; remove one of them",
                               shown_name(item), shown_name(*same), same->where));
      }
      if (profile_.cases.size() == model::kMaxCases) {
        entry.fail(fmt::format("over the limit of {} cases; split the profile", model::kMaxCases));
      }
      profile_.cases.push_back(std::move(item));
    }
  }

  /// Puts a control at the front of the cases. If the profile already has that case, it becomes the
  /// control.
  void add_control(std::string_view workload, const Node& place) {
    const Node entry{
        .kind = Node::Kind::scalar, .scalar = std::string(workload), .file = place.file};
    model::ProfileCase control = cases_of(entry).front();
    if (const auto same = find(control.spec); same != profile_.cases.end()) {
      control = std::move(*same);
      profile_.cases.erase(same);
    }
    control.spec.control = true;
    control.spec.variants = variant_names_;
    profile_.cases.insert(profile_.cases.begin(), std::move(control));
  }

 private:
  void remove(const Node& without) {
    const std::vector<model::ProfileCase> all = profile_.cases;
    for (const Node& glob : without.items()) {
      const auto matches = [&](const model::ProfileCase& item) {
        return item.spec.matches(glob.text());
      };
      if (std::ranges::none_of(all, matches)) {
        glob.fail(fmt::format("'{}' matches no case of the profile that this extends; {}",
                              glob.text(), text::suggest_glob(glob.text(), names_of(all))));
      }
      std::erase_if(profile_.cases, matches);
    }
  }

  std::vector<model::ProfileCase>::iterator find(const model::Case& spec) {
    return std::ranges::find_if(profile_.cases, [&](const model::ProfileCase& other) {
      return other.spec.workload == spec.workload && other.spec.params == spec.params;
    });
  }

  std::vector<model::ProfileCase> cases_of(const Node& entry) {
    const Node nothing{.line = entry.line, .file = entry.file};
    const bool bare = entry.kind != Node::Kind::map;
    const Node& options = bare ? nothing : entry;
    if (!bare && entry.children.size() == 1 &&
        available_.workloads.contains(entry.children[0].key)) {
      entry.fail(fmt::format("write this entry as {{use: {}, with: {{PARAMETER: VALUE}}}}",
                             entry.children[0].key));
    }
    options.allow_keys({"use", "with", "variants", "trial_time", "timeout", "precision", "title"});
    const Node* use = bare ? &entry : entry.find("use");
    if (use == nullptr) entry.fail("this entry needs 'use', which names its workload");
    const Node* with = options.find("with");

    const Timing timing = read_timing(options, timing_);
    model::ProfileCase item{.workload = workload_named(*use), .where = entry.where()};
    item.trial_time_ns = timing.trial_time_ns;
    item.precision = timing.precision;
    item.timeout_ns = timing.timeout_ns.value_or(30 * kSecond + 10 * timing.trial_time_ns);
    const std::vector<std::string> variants = variants_in(options.find("variants"));
    Node given = with == nullptr ? nothing : *with;
    const model::Workload workload = item.workload.value_or(stand_in(use->text(), given));
    resolve_targets(workload, given);

    std::vector<model::ProfileCase> cases;
    for (Combination& combination : expand_matrix(workload, given, model::kMaxCases)) {
      item.spec = std::move(combination.spec);
      item.spec.variants = variants;
      item.given = std::move(combination.given);
      if (const Node* title = options.find("title")) give_title(item, title->text());
      cases.push_back(item);
    }
    return cases;
  }

  /// Checks that the drives which an entry names exist. An entry that names none gets all of them.
  void resolve_targets(const model::Workload& workload, Node& with) const {
    const auto param =
        std::ranges::find(workload.params, model::ParamType::target, &model::Param::type);
    if (param == workload.params.end()) return;
    if (const Node* named = with.find(param->name)) {
      for (const std::string& name : named->texts()) {
        if (name != model::kDefaultTarget && std::ranges::count(available_.targets, name) == 0) {
          named->fail(fmt::format("no drive is named '{0}'; add --scratch {0}=FOLDER", name));
        }
      }
    } else if (std::ranges::any_of(available_.targets,
                                   [](auto& t) { return t != model::kDefaultTarget; })) {
      Node all{Node::Kind::list, "", {}, param->name, with.line, with.file};
      for (const std::string& name : available_.targets) {
        all.children.push_back({Node::Kind::scalar, name, {}, "", with.line, with.file});
      }
      with.children.push_back(std::move(all));
    }
  }

  /// Describes a workload whose plugin did not load, so that its cases can be listed as failed.
  static model::Workload stand_in(const std::string& name, const Node& with) {
    model::Workload workload{.name = name};
    for (const Node& given : with.members()) {
      workload.params.push_back(
          {given.key, given.key == "argv" ? model::ParamType::argv : model::ParamType::text});
    }
    return workload;
  }

  [[nodiscard]] std::optional<model::Workload> workload_named(const Node& use) const {
    if (const auto found = available_.workloads.find(use.text());
        found != available_.workloads.end())
      return found->second;
    std::vector<std::string> names;
    for (const auto& [name, workload] : available_.workloads) names.push_back(name);
    const std::string closest = text::nearest(use.text(), names);
    const bool misspelt = text::edit_distance(text::lower(use.text().substr(0, 200)), closest) <= 2;
    if (available_.incomplete && !misspelt) return std::nullopt;
    use.fail(fmt::format("unknown workload '{}'; {}'mitibench list' shows them all", use.text(),
                         closest.empty() ? "" : fmt::format("did you mean '{}'? ", closest)));
  }

  [[nodiscard]] std::vector<std::string> variants_in(const Node* node) const {
    if (node == nullptr) return variant_names_;
    const std::vector<std::string> wanted = node->texts();
    for (const std::string& name : wanted) {
      if (std::ranges::count(variant_names_, name) == 0) {
        node->fail(
            fmt::format("unknown variant '{}'; {}", name, text::suggest(name, variant_names_)));
      }
    }
    std::vector<std::string> names = variant_names_;
    std::erase_if(names, [&](const auto& name) { return std::ranges::count(wanted, name) == 0; });
    return names;
  }

  model::Profile& profile_;
  const Available& available_;
  Timing timing_;
  std::vector<std::string> variant_names_;
  std::set<std::string> inherited_;  ///< the names of the extended profile's cases
};

/// A profile's keys, with those of the profiles that it extends where it has none of its own.
Node with_inherited_keys(const Node& root, model::Strings& meta) {
  if (root.kind != Node::Kind::map)
    root.fail("not a profile; the least one is the line 'workloads: [syscall.null]'");
  root.allow_keys({"name", "description", "rounds", "trial_time", "timeout", "write_budget",
                   "controls", "variants", "workloads", "precision", "max_time", "prices",
                   "extends", "without", "meta"});
  Node keys = root;
  for (const Node& key :
       root.base ? with_inherited_keys(*root.base, meta).children : std::vector<Node>()) {
    if (root.find(key.key) == nullptr && key.key != "name" && key.key != "description")
      keys.children.push_back(key);
  }
  if (const Node* own = root.find("meta")) add_meta(*own, meta);
  return keys;
}

}  // namespace

model::Profile read_profile(const Node& file, const Available& available) {
  model::Profile profile;
  const Node root = with_inherited_keys(file, profile.meta);
  profile.name = text::to_utf8(text::to_path(*root.file).stem());
  if (const Node* node = root.find("name")) profile.name = node->text();
  if (const Node* node = root.find("description")) profile.description = text::trim(node->text());
  if (const Node* node = root.find("rounds")) profile.rounds = node->integer(1, model::kMaxRounds);
  if (const Node* node = root.find("max_time"))
    profile.max_time_ns = node->duration_ns(kLeastMaxTimeNs, kMostMaxTimeNs);
  if (const Node* node = root.find("controls")) profile.controls = node->flag();
  if (const Node* node = root.find("prices")) profile.prices = node->flag();
  if (const Node* node = root.find("write_budget")) profile.write_budget_bytes = node->bytes();
  profile.variants = read_variants(root.find("variants"));

  CaseReader reader(profile, available, read_timing(root, {}));
  reader.add_profile(file);
  if (profile.cases.empty()) root.fail("'without' leaves no case; add some under 'workloads'");
  if (profile.controls) {
    reader.add_control(model::kInteger, root);
    reader.add_control(model::kClock, root);
  }
  model::set_credentials_aside(profile);
  return profile;
}

void keep_only(model::Profile& profile, const std::vector<std::string>& patterns) {
  if (patterns.empty()) return;
  std::vector<model::Case> titled;
  titled.reserve(profile.cases.size());
  for (const model::ProfileCase& item : profile.cases) titled.push_back(item.spec);
  model::add_titles(titled);
  std::set<std::string> kept;
  for (const std::string& pattern : patterns) {
    bool matched = false;
    for (const model::Case& item : titled) {
      if (item.matches(pattern)) {
        kept.insert(item.name);
        matched = true;
      }
    }
    if (!matched) {
      throw text::InputError(fmt::format("--only '{}' matches no case of {}; {}", pattern,
                                         profile.name,
                                         text::suggest_glob(pattern, names_of(profile.cases))));
    }
  }
  std::erase_if(profile.cases, [&](const model::ProfileCase& item) {
    return !item.spec.control && !kept.contains(item.spec.name);
  });
}

std::string resolved_json(const model::Profile& profile) {
  text::Json json;
  json["name"] = profile.name;
  json["rounds"] = profile.rounds;
  if (profile.max_time_ns) json["max_time"] = text::exact_duration(*profile.max_time_ns);
  json["controls"] = profile.controls;
  if (profile.prices) json["prices"] = true;
  json["write_budget"] = text::exact_bytes(profile.write_budget_bytes);
  for (const model::Variant& variant : profile.variants) {
    json["variants"][variant.name]["mitigate"] = variant.mitigate;
  }
  for (const model::ProfileCase& item : profile.cases) {
    text::Json& entry = json["workloads"].emplace_back();
    entry["use"] = item.spec.workload;
    if (item.spec.title_is_given) entry["title"] = item.spec.title;
    if (!item.given.empty()) entry["with"] = model::as_json(item.given);
    if (item.spec.variants.size() != profile.variants.size())
      entry["variants"] = item.spec.variants;
    entry["trial_time"] = text::exact_duration(item.trial_time_ns);
    entry["timeout"] = text::exact_duration(item.timeout_ns);
    if (item.precision) entry["precision"] = text::exact_percent(*item.precision);
  }
  return text::to_line(json);
}

}  // namespace mitibench::profile
