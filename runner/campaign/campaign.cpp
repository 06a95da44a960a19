#include "campaign/campaign.h"

#include <fmt/format.h>

#include <algorithm>

#include "campaign/credentials.h"
#include "campaign/expect.h"
#include "campaign/matrix.h"
#include "profile/meta.h"
#include "text/strings.h"
#include "text/unicode.h"

namespace mitibench::campaign {
namespace {

Words read_argv(const profile::Node& node) {
  if (node.kind == profile::Node::Kind::scalar) {
    node.fail(fmt::format("{0} runs without a shell, so give a list of words, as in {0}: [{1}]",
                          node.key, text::join(text::words(node.scalar), ", ")));
  }
  return node.texts();
}

Words read_kernel_args(const profile::Node& node, bool possible) {
  if (!possible) node.fail("kernel_args is for Linux; use a manual stage, or enter and leave");
  Words arguments = text::words(text::join(node.texts(), " "));
  if (arguments.empty() || std::ranges::count(arguments, "--") > 0)
    node.fail("give arguments for the kernel, such as pti=off");
  return arguments;
}

Stage read_stage(const profile::Node& node, const model::State& state, bool first,
                 bool has_kernel_arguments) {
  node.allow_keys({"name", "expect", "manual", "kernel_args", "enter", "leave", "reboot",
                   "reversible", "check", "matrix", "registry"});
  const profile::Node* name = node.find("name");
  if (name == nullptr || name->text().empty()) node.fail("a stage needs a name");
  Stage stage{name->text()};
  if (const profile::Node* given = node.find("expect"))
    stage.expect = read_expectations(*given, state, first);
  if (const profile::Node* given = node.find("manual")) stage.manual = text::trim(given->text());
  if (const profile::Node* given = node.find("kernel_args"))
    stage.kernel_args = read_kernel_args(*given, has_kernel_arguments);
  if (const profile::Node* given = node.find("enter")) stage.enter = read_argv(*given);
  if (const profile::Node* given = node.find("leave")) stage.leave = read_argv(*given);
  if (const profile::Node* given = node.find("check")) stage.check = read_argv(*given);
  if (const profile::Node* given = node.find("reboot")) stage.reboot = given->flag();
  if (const profile::Node* given = node.find("reversible")) stage.reversible = given->flag();
  if (const profile::Node* given = node.find("registry")) {
    stage.registry = read_registry_changes(*given);
    stage.reversible = true;
  }
  if (stage.reversible && !stage.enter.empty() && stage.leave.empty()) {
    node.fail("a reversible stage with 'enter' needs 'leave', to undo it");
  }
  set_credentials_aside(stage);
  return stage;
}

void add_stages(const profile::Node& stages, const model::State& state, bool has_kernel_arguments,
                Campaign& campaign) {
  constexpr std::size_t kMostStages = 100;
  for (const profile::Node& entry : stages.items()) {
    for (const auto& [node, values] : expand_stage(entry, kMostStages)) {
      Stage stage = read_stage(node, state, campaign.stages.empty(), has_kernel_arguments);
      stage.meta = values;
      if (campaign.find(stage.name) != nullptr)
        node.fail(fmt::format("two stages are named '{}'", stage.name));
      if (campaign.stages.size() == kMostStages) node.fail("over the limit of 100 stages");
      campaign.stages.push_back(std::move(stage));
    }
  }
}

BootChoice read_boot_method(const profile::Node& node) {
  if (node.text() == "auto") return BootChoice::automatic;
  if (node.text() == "loader") return BootChoice::loader;
  if (node.text() != "kexec") {
    node.fail(fmt::format("boot_method cannot be '{}'; {}", node.text(),
                          text::suggest(node.text(), {"auto", "loader", "kexec"})));
  }
  return BootChoice::kexec;
}

}  // namespace

bool Campaign::has_kernel_args() const {
  return std::ranges::any_of(stages, [](const Stage& stage) { return !stage.kernel_args.empty(); });
}

std::vector<RegistryName> Campaign::registry_names() const {
  std::vector<RegistryName> names;
  for (const Stage& stage : stages) {
    for (const RegistryChange& change : stage.registry) names.push_back(change.where);
  }
  return names;
}

const Stage* Campaign::find(const std::string& stage) const {
  const auto found = std::ranges::find(stages, stage, &Stage::name);
  return found == stages.end() ? nullptr : &*found;
}

Campaign read_campaign(const profile::Node& root, const model::State& state,
                       bool has_kernel_arguments) {
  if (root.kind != profile::Node::Kind::map)
    root.fail("not a campaign; 'mitibench campaign init bios-update' writes one");
  root.allow_keys({"name", "description", "profile", "boots", "runs", "settle", "stages",
                   "attribute", "meta", "boot_method"});
  Campaign campaign{text::to_utf8(text::to_path(*root.file).stem())};
  if (const profile::Node* node = root.find("name")) campaign.name = node->text();
  if (const profile::Node* node = root.find("profile")) campaign.profile = node->text();
  if (const profile::Node* node = root.find("meta")) profile::add_meta(*node, campaign.meta);
  if (const profile::Node* node = root.find("boots")) campaign.boots = node->integer(1, 100);
  if (const profile::Node* node = root.find("runs")) campaign.runs = node->integer(1, 100);
  if (const profile::Node* node = root.find("settle"))
    campaign.settle_ns = node->duration_ns(0, 24 * 3600e9);
  if (const profile::Node* node = root.find("boot_method"))
    campaign.boot_method = read_boot_method(*node);
  if (const profile::Node* node = root.find("attribute")) {
    campaign.attribute = node->flag();
    if (campaign.attribute && !has_kernel_arguments)
      node->fail("attribute needs Linux's boot arguments");
  }
  const profile::Node* stages = root.find("stages");
  if ((stages != nullptr) == campaign.attribute)
    root.fail("give either 'stages' or 'attribute: true'");
  if (stages != nullptr) add_stages(*stages, state, has_kernel_arguments, campaign);
  return campaign;
}

}  // namespace mitibench::campaign
