// Which runs the user means by a file, a folder or a label.
#pragma once

#include <string>
#include <vector>

#include "compare/sides.h"
#include "store/library.h"

namespace mitibench::store {

/// The runs that the names mean, each once and the earliest first. A name is a file, a folder, or
/// else a label in the folder `results`. No names at all mean that whole folder. Throws InputError
/// for a name that has no runs.
compare::Runs all_runs(const std::vector<std::string>& names, const std::string& results,
                       Library& library);

struct SideRequest {
  std::vector<std::string> names;  ///< files, folders or labels
  std::string by;                  ///< keys to group the runs by, joined by commas; else empty
  std::string baseline;            ///< empty for the first side
  std::string results;             ///< the folder where labels are looked up
  bool may_be_one_side = false;    ///< whether `by` may find only one value
};

/// The sides to compare, with the baseline first. Runs that are left out are named in `warnings`.
/// Throws InputError.
std::vector<compare::Side> sides_from(const SideRequest& request, Library& library,
                                      std::vector<model::Warning>& warnings);

/// The finished runs in `folder` with the label, machine and profile of `run`, the earliest first.
/// There are none if it has no label. A file that cannot be read is passed over.
compare::Runs runs_like(const model::Run& run, const std::filesystem::path& folder,
                        Library& library);

}  // namespace mitibench::store
