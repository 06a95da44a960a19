#include "store/policy.h"

#include <fmt/format.h>

#include <algorithm>

#include "profile/node.h"
#include "text/error.h"
#include "text/files.h"
#include "text/strings.h"
#include "text/unicode.h"
#include "text/units.h"

namespace mitibench::store {
namespace {

/// Gives an error from `parse` the node's file and line.
template <typename Typed, typename Parse>
auto parse_at(const profile::Node& node, const Typed& typed, const Parse& parse) {
  try {
    return parse(typed, node.key);
  } catch (const text::InputError& error) {
    node.fail(error.what());
  }
}

compare::CaseRule read_rule(const profile::Node& mapping) {
  compare::CaseRule rule{mapping.key};
  if (const profile::Node* node = mapping.find("margin"))
    rule.margin = parse_at(*node, node->text(), parse_limit);
  if (const profile::Node* node = mapping.find("tolerate"))
    rule.tolerate = parse_at(*node, node->text(), parse_limit);
  if (const profile::Node* node = mapping.find("fail_on")) {
    const bool nothing = node->kind == profile::Node::Kind::list && node->children.empty();
    rule.fail_on =
        nothing ? std::set<std::string>() : parse_at(*node, node->texts(), parse_fail_on);
  }
  return rule;
}

}  // namespace

double parse_limit(const std::string& typed, std::string_view name) {
  const auto limit = text::parse_percent(typed);
  if (limit && *limit < 1) return *limit;
  throw text::InputError(
      fmt::format("{} cannot be '{}'; give a percentage under 100, such as 2%", name, typed));
}

std::set<std::string> parse_fail_on(const std::vector<std::string>& typed, std::string_view name) {
  const std::vector<std::string> known{compare::kSlower, compare::kInconclusive, compare::kMissing};
  std::set<std::string> words;
  for (const std::string& word : text::words(text::replace_all(text::join(typed, " "), ",", " "))) {
    if (std::ranges::count(known, word) == 0) {
      throw text::InputError(
          fmt::format("{} cannot be '{}'; {}", name, word, text::suggest(word, known)));
    }
    words.insert(word);
  }
  if (words.empty())
    throw text::InputError(fmt::format("{} is empty; give slower, inconclusive or missing", name));
  return words;
}

compare::Judging read_policy(const std::string& file) {
  const profile::Node root =
      profile::parse_yaml(text::read_file(text::to_path(file), profile::kMaxYamlBytes), file);
  if (root.kind != profile::Node::Kind::map)
    root.fail("not a policy; the least one is the line 'tolerate: 5%'");
  root.allow_keys({"tolerate", "margin", "fail_on", "cases"});
  const compare::CaseRule overall = read_rule(root);
  compare::Judging judging{.margin = overall.margin.value_or(stats::kDefaultMargin),
                           .fail_on = overall.fail_on,
                           .tolerate = overall.tolerate,
                           .has_policy = true};
  const profile::Node* cases = root.find("cases");
  if (cases == nullptr) return judging;
  if (cases->kind == profile::Node::Kind::list)
    cases->fail(R"(give each glob its limits, as in cases: {"storage.*": {tolerate: 10%}})");
  for (const profile::Node& member : cases->members()) {
    member.allow_keys({"tolerate", "margin", "fail_on"});
    judging.rules.push_back(read_rule(member));
  }
  return judging;
}

}  // namespace mitibench::store
