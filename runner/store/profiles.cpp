#include "store/profiles.h"

#include <fmt/format.h>

#include "os/system.h"
#include "store/installation.h"
#include "store/result.h"
#include "text/error.h"
#include "text/files.h"
#include "text/home.h"
#include "text/strings.h"
#include "text/unicode.h"

namespace mitibench::store {
namespace {

void restore_homes(profile::Node& node) {
  for (profile::Node& child : node.children) restore_homes(child);
  node.scalar = text::restore_home(node.scalar, os::home_folder());
}

/// Those for servers are kept apart, since they need programs that a machine may lack.
std::map<std::string, std::filesystem::path> bundled_profiles() {
  auto profiles = bundled("profiles");
  profiles.merge(bundled("servers"));
  return profiles;
}

std::filesystem::path profile_file(const std::string& name, const std::filesystem::path& folder) {
  const auto profiles = bundled_profiles();
  const auto found = profiles.find(name);
  std::filesystem::path file =
      found != profiles.end() ? found->second : folder / text::to_path(name);
  std::error_code ignored;
  if (std::filesystem::exists(file, ignored)) return file;
  std::vector<std::string> names;
  names.reserve(profiles.size());
  for (const auto& [known, path] : profiles) names.push_back(known);
  throw text::InputError(fmt::format("'{}' is neither a file nor a bundled profile; {}", name,
                                     text::suggest(name, names)));
}

/// `chain` holds the files that extend this one.
profile::Node load_with_bases(const std::filesystem::path& file,
                              std::vector<std::filesystem::path> chain) {
  profile::Node root =
      profile::parse_yaml(text::read_file(file, profile::kMaxYamlBytes), text::to_utf8(file));
  const profile::Node* extends =
      root.kind == profile::Node::Kind::map ? root.find("extends") : nullptr;
  if (extends == nullptr) return root;
  const std::string& name = extends->text();
  std::filesystem::path base;
  try {
    base = profile_file(name, file.parent_path());
  } catch (const text::InputError& error) {
    extends->fail(error.what());
  }
  chain.push_back(file);
  for (const std::filesystem::path& earlier : chain) {
    std::error_code ignored;
    if (std::filesystem::equivalent(earlier, base, ignored))
      extends->fail(fmt::format("'{}' leads back to this file; extend another profile", name));
  }
  root.base = std::make_shared<profile::Node>(load_with_bases(base, std::move(chain)));
  return root;
}

}  // namespace

profile::Node load_campaign_profile(const std::string& name, const std::filesystem::path& folder,
                                    const std::string& begun_with) {
  if (!begun_with.empty() && bundled_profiles().contains(name)) {
    profile::Node kept = profile::parse_yaml(begun_with, name);
    const profile::Node* kept_name = kept.find("name");
    if (kept_name != nullptr && kept_name->text() == name) return kept;
  }
  return load_profile(name, folder);
}

std::optional<profile::Node> load_result_profile(const std::string& name) {
  std::error_code ignored;
  if (bundled_profiles().contains(name) ||
      !std::filesystem::is_regular_file(text::to_path(name), ignored))
    return std::nullopt;
  InputFile input(text::to_path(name));
  if (!input.is_result()) return std::nullopt;
  const model::Run run = read_result(input);
  if (run.profile_json.empty())
    throw text::InputError(
        fmt::format("{} was measured by {}, so it has no profile to repeat", name, run.tool));
  profile::Node root = profile::parse_yaml(run.profile_json, name);
  for (profile::Node& entry : root.children) {
    if (entry.key == "workloads") restore_homes(entry);
  }
  return root;
}

profile::Node load_profile(const std::string& name, const std::filesystem::path& folder) {
  return load_with_bases(profile_file(name, folder), {});
}

profile::Node profile_for_program(const std::vector<std::string>& argv) {
  // The program's time is unknown, and whoever typed it can interrupt it.
  profile::Node root = profile::parse_yaml(R"(
name: command
timeout: 24h
variants:
  default: {}
  ssbd: {mitigate: [store_bypass]}
  ibpb: {mitigate: [indirect_branch]}
workloads:
  - {use: command, with: {argv: [PROGRAM]}}
)",
                                           "the command line");
  // The words go in after parsing, so that none of them is read as YAML.
  std::vector<profile::Node>& words =
      root.children.back().children.at(0).children.back().children.at(0).children;
  words.resize(argv.size(), profile::Node(words.at(0)));
  for (std::size_t i = 0; i < argv.size(); ++i) words[i].scalar = argv[i];
  return root;
}

bool names_a_profile(const std::string& name) {
  const std::string extension = text::lower(text::to_utf8(text::to_path(name).extension()));
  return bundled_profiles().contains(name) || extension == ".yaml" || extension == ".yml" ||
         extension == ".json" || extension == kResultExtension;
}

}  // namespace mitibench::store
