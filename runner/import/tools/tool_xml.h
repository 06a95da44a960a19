// XML as tools really print it.
#pragma once

#include <optional>
#include <pugixml.hpp>
#include <string>

namespace mitibench::importers {

/// The one element named `root` in a tool's output, which may have stray lines around it.
class ToolXml {
 public:
  /// Throws InputError if the element is damaged, if there are two, or if entities are defined.
  ToolXml(const std::string& text, const std::string& root);

  [[nodiscard]] pugi::xml_node root() const { return document_.document_element(); }

 private:
  pugi::xml_document document_;
};

/// The text of the child with this name. It is empty if there is none.
std::string text_in(pugi::xml_node node, const char* name);
std::optional<double> number_in(pugi::xml_node node, const char* name);

}  // namespace mitibench::importers
