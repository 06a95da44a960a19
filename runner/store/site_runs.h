// Which runs a site shows, and which copy of each.
#pragma once

#include <deque>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "compare/sides.h"
#include "model/redaction.h"
#include "store/site_folder.h"

namespace mitibench::store {

struct SiteRequest {
  compare::Runs sources;            ///< They must outlive the SiteRuns.
  std::vector<std::string> names;   ///< what the user named the sources by
  std::vector<std::string> remove;  ///< each an id, a label, or the file of a run or of its page
  model::Commands commands = model::Commands::hidden;
  /// Where on the site a run's raw result belongs.
  std::function<std::string(const model::Run&)> data_path;
};

/// The runs that are on a site already and those of the sources, without those to be removed.
class SiteRuns {
 public:
  /// Hands each run's raw result to `site`. Throws InputError.
  SiteRuns(SiteFolder& site, SiteRequest request);

  /// They hold only what their raw results on the site do.
  [[nodiscard]] const compare::Runs& runs() const { return runs_; }
  [[nodiscard]] const std::vector<model::Warning>& warnings() const { return warnings_; }
  /// Sentences on the runs that stayed without a source, or were left off.
  [[nodiscard]] std::vector<std::string> notes() const;

 private:
  /// The copies of one run. One of the first two may be missing.
  struct Copies {
    const model::Run* source = nullptr;
    const model::Run* published = nullptr;
    std::vector<std::string> paths;  ///< of all its copies on the site

    [[nodiscard]] const model::Run& any() const { return source != nullptr ? *source : *published; }
  };

  void read_site();
  void mark_removed(const std::string& name);
  void publish(const Copies& copies);
  void hide_all_if_any_is_hidden();

  SiteFolder& site_;
  SiteRequest request_;
  std::map<std::string, Copies> by_id_;
  std::deque<model::Run> owned_;
  compare::Runs runs_;
  std::vector<model::Warning> warnings_;
  std::vector<std::string> without_source_;
  std::vector<std::string> left_off_;
};

}  // namespace mitibench::store
