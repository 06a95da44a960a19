#pragma once

#include "report/page.h"

namespace mitibench::report {

/// GitHub's Markdown, for an issue or a forum.
class MarkdownPage : public Page {
 public:
  void heading(const std::string& text) override;
  void field(const std::string& label, const std::string& text) override;
  void literal(const std::string& label, const std::string& text) override { field(label, text); }
  void table(const Table& table) override;
  void warnings(const std::vector<model::Warning>& warnings) override;

  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  void write_paragraph(const std::string& text, std::size_t indent) override;
  void block(const std::string& markdown);
  void bullet(const std::string& markdown);

  std::string text_;
  bool in_list_ = false;
};

}  // namespace mitibench::report
