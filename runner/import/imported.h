// What a format's reader fills in.
//
// An import's id and its `figures` digest are hashes of the text that as_text() gives. They are how
// a file that is imported twice, even by two releases, counts once. So nothing that a released
// reader puts here may change: not the tool's name, a case's name or parameters, a metric, a
// reason, the order of the lines, or the wording of a warning. tests/e2e/test_interface.py checks
// the ids. A new warning about a file that a release could read is added with note().
#pragma once

#include <deque>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "model/run.h"

namespace mitibench::importers {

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
  /// `case_name` is empty for a warning about the whole run. The wording is part of the id.
  void warn(const model::Warning& warning, const std::string& case_name);
  /// Adds a warning that is no part of the id.
  void note(const model::Warning& warning, const std::string& case_name);

  /// A digest of what was found, without the notes.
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
  std::string lines_;
  std::string hashed_lines_;
  std::string note_lines_;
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
