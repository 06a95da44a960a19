#include "profile/matrix.h"

#include <fmt/format.h>

#include <algorithm>

#include "model/redaction.h"
#include "model/titles.h"
#include "text/error.h"
#include "text/strings.h"

namespace mitibench::profile {
namespace {

/// A list of words is one command, and a list of lists is several.
std::vector<model::Value> commands_in(const Node& node) {
  if (node.kind == Node::Kind::scalar) {
    node.fail(fmt::format("{0} runs without a shell, so give a list of words, as in {0}: [{1}]",
                          node.key, text::join(text::words(node.scalar), ", ")));
  }
  const std::vector<Node> items = node.items();
  if (items.front().kind != Node::Kind::list) return {node.texts()};
  std::vector<model::Value> commands;
  for (const Node& item : items) {
    if (item.kind != Node::Kind::list) item.fail("among several commands, each must be a list");
    commands.emplace_back(item.texts());
  }
  return commands;
}

std::vector<model::Value> values_in(const Node& node, const model::Param& param) {
  if (param.type == model::ParamType::argv) return commands_in(node);
  if (param.type == model::ParamType::list) return {node.texts()};
  std::vector<model::Value> values;
  for (const Node& item : node.items()) {
    const std::string& text = item.text();
    try {
      values.push_back(model::parse_value(param, text));
    } catch (const text::InputError& error) {
      item.fail(error.what());
    }
  }
  return values;
}

void check_names(const model::Workload& workload, const Node& with) {
  std::vector<std::string> names;
  names.reserve(workload.params.size());
  for (const model::Param& param : workload.params) names.push_back(param.name);
  for (const Node& given : with.members()) {
    if (std::ranges::find(names, given.key) == names.end()) {
      given.fail(fmt::format("{} has no parameter '{}'; {}", workload.name, given.key,
                             text::suggest(given.key, names)));
    }
  }
}

/// Spells a value for a case's name.
std::string in_name(const model::Param& param, const model::Value& value) {
  const auto* command = std::get_if<std::vector<std::string>>(&value);
  return command != nullptr ? model::spell_words(*command) : model::show_value(param, value);
}

Combination with_value(Combination combination, const model::Param& param,
                       const model::Value& value) {
  combination.spec.params[param.name] = value;
  combination.spec.name += fmt::format("/{}={}", param.name, in_name(param, value));
  combination.given[param.name] = param.has_unit() ? model::show_value(param, value) : value;
  return combination;
}

}  // namespace

std::vector<Combination> expand_matrix(const model::Workload& workload, const Node& with,
                                       std::size_t limit) {
  check_names(workload, with);
  model::Case base{.name = workload.name,
                   .workload = workload.name,
                   .revision = workload.revision,
                   .bundled = workload.bundled};
  for (const model::Param& param : workload.params) {
    if (param.default_value)
      base.params[param.name] = model::parse_value(param, *param.default_value);
    if (param.older_value) base.older[param.name] = model::parse_value(param, *param.older_value);
  }
  std::vector<Combination> combinations{{base, {}}};
  for (const model::Param& param : workload.params) {
    const Node* node = with.find(param.name);
    if (node == nullptr && !param.default_value) {
      with.fail(
          fmt::format("{} needs '{}' under 'with': {}", workload.name, param.name, param.help));
    }
    if (node == nullptr) continue;
    const std::vector<model::Value> values = values_in(*node, param);
    if (std::ranges::any_of(values, [](const auto& value) { return model::is_hidden(value); })) {
      node->fail(fmt::format(
          "{} was hidden when this was passed on, so it cannot be run; ask its author for the "
          "profile, or for a copy made with --show-commands",
          param.name));
    }
    if (combinations.size() * values.size() > limit) {
      node->fail(fmt::format("these lists multiply to over the limit of {} cases", limit));
    }
    std::vector<Combination> multiplied;
    for (const Combination& combination : combinations) {
      for (const model::Value& value : values)
        multiplied.push_back(with_value(combination, param, value));
    }
    combinations = std::move(multiplied);
  }
  return combinations;
}

}  // namespace mitibench::profile
