// What a format's reader fills in.
#pragma once

#include <deque>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "model/run.h"

namespace mitibench::importers {

inline constexpr std::size_t kMostCases = 20'000;

/// Collects what a reader finds. Each further figure for a case is its next round.
class Imported {
 public:
  /// `home` is the user's home folder, which is kept out of names and reasons.
  Imported(std::string side_name, std::string home)
      : side(std::move(side_name)), home_(std::move(home)) {}

  std::string side;          ///< What the file calls these figures, if it holds several sides.
  model::Evidence evidence;  ///< What the file itself says about the machine.
  std::string tool;
  std::string started;   ///< empty if the file has no unambiguous date
  model::Strings build;  ///< what the tool says of itself and its surroundings

  /// Adds a trial of `item`. One whose value is not a positive number is stored as failed.
  void add(model::Case item, model::Trial trial);
  /// `case_name` is empty for a warning about the whole run.
  void warn(model::Warning warning, const std::string& case_name);

  /// A digest of the cases and their figures.
  [[nodiscard]] std::string digest() const;
  /// Returns `run` with everything that was found added to it.
  [[nodiscard]] model::Run as_run(model::Run run) const;
  /// The same, as the text of a result file.
  [[nodiscard]] std::string as_text(const model::Run& run) const;
  [[nodiscard]] bool empty() const { return cases_.empty(); }

 private:
  [[nodiscard]] model::Run header(model::Run run) const;

  std::string home_;
  std::vector<model::Case> cases_;
  std::vector<model::Trial> trials_;
  std::vector<std::pair<model::Warning, std::string>> warnings_;  ///< each with its case's name
  std::map<std::string, std::pair<std::size_t, int>> index_and_rounds_;
  std::string trial_lines_;
  std::string warning_lines_;
};

/// The columns of a table, as the user names them. What is empty is worked out from the header.
struct ColumnChoice {
  std::string names;  ///< This and the next may list several, with commas between.
  std::string values;
  std::string side;
  std::string unit;

  [[nodiscard]] bool any() const { return !(names + values + side + unit).empty(); }
};

/// One file as it is being read. Most hold one side.
class ImportedSides {
 public:
  ImportedSides(std::string home, ColumnChoice columns)
      : home_(std::move(home)), columns_(std::move(columns)) {}

  [[nodiscard]] const ColumnChoice& columns() const { return columns_; }
  /// Adds the side if it is new. The reference stays valid.
  Imported& side(const std::string& name = "");
  std::deque<Imported>& all() { return sides_; }
  /// Those in which something was found, in the file's order unless their names give another.
  std::vector<Imported> take() &&;

 private:
  std::string home_;
  ColumnChoice columns_;
  std::deque<Imported> sides_;
};

/// Warns if two figures that a file gives for one thing differ by more than 1% and their
/// `rounding`.
void check_agreement(Imported& imported, const std::string& case_name, const char* figures,
                     double one, double other, double rounding);

/// A case that keeps the other tool's name for it.
model::Case named_case(const std::string& name, const std::string& unit, bool higher_is_better);

}  // namespace mitibench::importers
