#include "report/words/movements.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cmath>
#include <functional>
#include <map>

#include "compare/matching.h"
#include "model/titles.h"
#include "text/strings.h"

namespace mitibench::report {
namespace {

/// An inconclusive change of this size is given with its figure, apart from those that hardly
/// moved.
constexpr double kWorthAFigure = 0.05;
constexpr std::size_t kMostClauses = 3;

enum class Outcome : std::uint8_t {
  slower,
  faster,
  maybe_slower,
  maybe_faster,
  unchanged,
  undecided
};

Outcome outcome_of(const stats::Change& change) {
  if (change.verdict == stats::Verdict::equivalent) return Outcome::unchanged;
  if (change.moved()) return change.change < 0 ? Outcome::slower : Outcome::faster;
  if (std::abs(change.change) < kWorthAFigure) return Outcome::undecided;
  return change.change < 0 ? Outcome::maybe_slower : Outcome::maybe_faster;
}

/// Kinds of work that moved alike, with the least and the most that they moved.
struct Clause {
  std::vector<std::string> names;
  std::size_t cases = 0;
  double least = HUGE_VAL;
  double most = 0;

  void add(const Clause& other) {
    names.insert(names.end(), other.names.begin(), other.names.end());
    cases += other.cases;
    least = std::min(least, other.least);
    most = std::max(most, other.most);
  }
};

bool are_about_equal(double least, double most) {
  return most - least <= std::max(0.15 * most, 0.01);
}

std::string percent_of(double size) {
  // A loss of 99.6% must not be rounded to all of the speed.
  const int decimals = size < 0.0095 || (size > 0.99 && size < 1) ? 1 : 0;
  return fmt::format("{:.{}f}", size < 1 ? std::min(size * 100, 99.9) : size * 100, decimals);
}

std::string size_of(const Clause& clause) {
  if (are_about_equal(clause.least, clause.most))
    return fmt::format("about {}%", percent_of((clause.least + clause.most) / 2));
  return fmt::format("{} to {}%", percent_of(clause.least), percent_of(clause.most));
}

std::string name_in_sentence(const Movement& movement) {
  const model::Application* application = model::application_of(*movement.item);
  return fmt::format("{}{}",
                     application != nullptr && movement.item->title == application->title
                         ? std::string(application->name)
                         : "“" + movement.item->title_or_name() + "”",
                     movement.variant.empty() ? "" : " with " + movement.variant);
}

/// The controls count only if they moved or may have moved far, or if there is no other CPU work. A
/// later variant counts only where it did so, and its case's first did not do the same.
std::vector<Movement> worth_saying(std::vector<Movement> movements) {
  const auto is_control = [](const Movement& one) {
    return compare::is_built_in_control(*one.item);
  };
  const bool has_cpu_case = std::ranges::any_of(movements, [&](const Movement& one) {
    return !is_control(one) && one.item->family() == "cpu";
  });
  std::map<std::string, Outcome> firsts;
  for (const Movement& one : movements) {
    if (one.variant.empty()) firsts[one.item->name] = outcome_of(one.change);
  }
  std::erase_if(movements, [&](const Movement& one) {
    const Outcome outcome = outcome_of(one.change);
    const bool is_news = outcome != Outcome::unchanged && outcome != Outcome::undecided;
    if (is_control(one) && has_cpu_case && !is_news) return true;
    return !one.variant.empty() && (!is_news || firsts[one.item->name] == outcome);
  });
  return movements;
}

/// A clause for each family or case with that outcome, the applications first and then the largest
/// change. The families in `split_topics` are never named as a whole.
std::vector<Clause> clauses_of(const std::vector<Movement>& movements, Outcome outcome,
                               std::set<std::string> split_topics) {
  std::vector<Clause> applications;
  std::map<std::string, std::vector<Clause>> by_topic;
  for (const Movement& one : movements) {
    const bool is_application = model::application_of(*one.item) != nullptr;
    const std::string topic = model::topic_of(*one.item);
    const double size = std::abs(one.change.change);
    if (outcome_of(one.change) == outcome && is_application) {
      applications.push_back({{name_in_sentence(one)}, 1, size, size});
    } else if (outcome_of(one.change) == outcome) {
      by_topic[topic].push_back({{name_in_sentence(one)}, 1, size, size});
      if (one.variant.empty()) continue;
    }
    split_topics.insert(topic);
  }
  std::vector<Clause> clauses;
  for (const auto& [topic, own] : by_topic) {
    const bool whole = !split_topics.contains(topic);
    if (!whole && own.size() <= 2) {
      clauses.insert(clauses.end(), own.begin(), own.end());
      continue;
    }
    Clause& clause = clauses.emplace_back();
    for (const Clause& one : own) clause.add(one);
    clause.names = {
        whole ? topic
              : fmt::format("{} {}", own.size(), topic.empty() ? "tests" : "tests of " + topic)};
  }
  std::ranges::stable_sort(clauses, std::greater<>(), &Clause::most);
  clauses.insert(clauses.begin(), applications.begin(), applications.end());
  return clauses;
}

std::string names_in(const std::vector<Clause>& clauses) {
  std::vector<std::string> names;
  for (const Clause& clause : clauses)
    names.insert(names.end(), clause.names.begin(), clause.names.end());
  if (names.size() <= kMostClauses + 1) return text::listed(names);
  names.resize(kMostClauses);
  return text::join(names, ", ") + " and others";
}

/// "system calls and context switches about 20% slower".
std::string phrase_of(const std::vector<Clause>& clauses, const char* direction) {
  std::vector<Clause> merged;
  for (const Clause& clause : clauses) {
    const bool joins =
        !merged.empty() && (merged.size() == kMostClauses ||
                            are_about_equal(std::min(clause.least, merged.back().least),
                                            std::max(clause.most, merged.back().most)));
    (joins ? merged.back() : merged.emplace_back()).add(clause);
  }
  std::vector<std::string> parts;
  parts.reserve(merged.size());
  for (const Clause& clause : merged)
    parts.push_back(fmt::format("{} {} {}", names_in({clause}), size_of(clause), direction));
  return text::listed(parts);
}

bool is_moved_application(const Movement& one) {
  return one.change.moved() && model::application_of(*one.item) != nullptr;
}

std::string applications_phrase(std::vector<Movement> movements) {
  std::erase_if(movements, std::not_fn(is_moved_application));
  std::ranges::stable_sort(movements, {}, [](const Movement& one) { return one.change.change; });
  std::vector<std::string> parts;
  for (const Movement& one : movements) {
    const model::Application& application = *model::application_of(*one.item);
    const std::string size = percent_of(std::abs(one.change.change));
    parts.push_back(
        application.work.empty()
            ? fmt::format("{} is {}% {}", name_in_sentence(one), size, to_text(one.change.verdict))
            : fmt::format("{} handles {}% {} {}", name_in_sentence(one), size,
                          one.change.change < 0 ? "fewer" : "more", application.work));
  }
  return text::listed(parts);
}

std::string both_ways(const std::vector<Clause>& slower, const std::vector<Clause>& faster) {
  std::vector parts{phrase_of(slower, "slower"), phrase_of(faster, "faster")};
  std::erase(parts, "");
  return text::join(parts, ", and ");
}

}  // namespace

MovementWords movement_words(const std::vector<Movement>& movements,
                             const std::vector<const model::Case*>& uncompared) {
  const std::vector<Movement> said = worth_saying(movements);
  std::set<std::string> split_topics{""};
  for (const model::Case* item : uncompared) split_topics.insert(model::topic_of(*item));
  const auto clauses = [&](Outcome outcome) { return clauses_of(said, outcome, split_topics); };
  const std::vector<Clause> slower = clauses(Outcome::slower);
  const std::vector<Clause> faster = clauses(Outcome::faster);
  std::vector<Movement> worst_cases = said;
  std::erase_if(worst_cases, is_moved_application);
  MovementWords words{applications_phrase(said),
                      both_ways(clauses_of(worst_cases, Outcome::slower, split_topics),
                                clauses_of(worst_cases, Outcome::faster, split_topics)),
                      "",
                      both_ways(clauses(Outcome::maybe_slower), clauses(Outcome::maybe_faster)),
                      names_in(clauses(Outcome::unchanged)),
                      names_in(clauses(Outcome::undecided))};
  words.unproved_loss = !clauses(Outcome::maybe_slower).empty();
  for (const Movement& one : said) {
    if (outcome_of(one.change) == Outcome::unchanged)
      words.unchanged_within = std::max(words.unchanged_within, one.margin);
    if (outcome_of(one.change) == Outcome::undecided)
      words.possible_loss = std::max(words.possible_loss, one.possible_loss.value_or(HUGE_VAL));
  }
  std::vector<std::string> brief;
  if (!slower.empty()) brief.push_back("slower in " + names_in(slower));
  if (!faster.empty()) brief.push_back("faster in " + names_in(faster));
  words.in_brief = text::join(brief, ", and ");
  return words;
}

std::string worst_cases_sentence(const MovementWords& words) {
  return words.proved.empty() ? "" : fmt::format("The worst cases show {}.", words.proved);
}

std::string unchanged_sentence(const MovementWords& words) {
  if (words.unchanged.empty()) return "";
  const bool plural = text::contains(words.unchanged, " and ") ||
                      text::contains(words.unchanged, " tests") ||
                      (words.unchanged.ends_with('s') && words.unchanged != "memory access");
  return fmt::format("{} {} unchanged, within {:g}%.", capitalised(words.unchanged),
                     plural ? "are" : "is", words.unchanged_within * 100);
}

std::vector<std::string> unknown_sentences(const MovementWords& words) {
  std::vector<std::string> sentences;
  if (!words.unproved.empty()) {
    sentences.push_back(fmt::format("The figures {}show {}, but that is not proved.",
                                    words.moved() ? "also " : "", words.unproved));
  }
  if (words.undecided.empty()) return sentences;
  const bool has_limit = words.possible_loss > 0 && words.possible_loss < 0.5;
  sentences.push_back(fmt::format("In {}, a change is neither shown nor ruled out{}.",
                                  words.undecided,
                                  has_limit ? fmt::format(", and any loss is under {:.0f}%",
                                                          std::floor(words.possible_loss * 100) + 1)
                                            : ""));
  return sentences;
}

std::string speed_in_words(double change) {
  if (std::abs(change) < 0.0005) return "no change";
  return fmt::format("{}% {}", percent_of(std::abs(change)), change < 0 ? "slower" : "faster");
}

std::string capitalised(std::string text) {
  if (!text.empty()) text[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(text[0])));
  return text;
}

}  // namespace mitibench::report
