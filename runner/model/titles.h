// What people call the bundled workloads. Titles are made on reading, so old results have them too.
#pragma once

#include <string>
#include <vector>

#include "model/case.h"

namespace mitibench::model {

/// Gives a title to each bundled case that has none, such as "RND4K Q32T1 read". Cases that would
/// share a title also get the parameters in which they differ.
void add_titles(std::vector<Case>& cases);

/// The short name of a case that may have no title yet.
std::string short_name_of(const Case& item);

/// Undoes add_titles.
void remove_titles(std::vector<Case>& cases);

/// A command as a case's name spells it. A word that holds a space is quoted, so that different
/// commands get different names.
std::string spell_words(const std::vector<std::string>& words);

/// What a sentence calls the case's whole family, such as "system calls"; empty if it has no such
/// word.
std::string topic_of(const Case& item);

/// How people speak of a bundled application's speed: "the web server handles 9% fewer requests".
struct Application {
  std::string_view workload;
  std::string_view title;
  std::string_view name;       ///< "the web server"
  std::string_view work = {};  ///< "requests", if people count what it handles
};
/// Null unless the case is one of those.
const Application* application_of(const Case& item);

}  // namespace mitibench::model
