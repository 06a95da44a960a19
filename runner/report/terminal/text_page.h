#pragma once

#include "report/page.h"

namespace mitibench::report {

/// A page for a terminal, wrapped to its width. Control characters are shown as escapes, so that
/// the terminal does not act on them.
class TextPage : public Page {
 public:
  static constexpr std::size_t kWidth = 100;

  explicit TextPage(bool colour = false, std::size_t width = kWidth)
      : colour_(colour), width_(width) {}

  void heading(const std::string& text) override;
  void item(const std::string& text) override { hang("  - ", 4, text); }
  void field(const std::string& label, const std::string& text) override;
  void literal(const std::string& label, const std::string& text) override;
  /// A line to be copied, which is never broken.
  void command(const std::string& text);
  void table(const Table& table) override;
  void warnings(const std::vector<model::Warning>& warnings) override;
  void gap() override;

  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  void write_paragraph(const std::string& text, std::size_t indent) override;
  void hang(const std::string& lead, std::size_t indent, const std::string& text);
  void line(std::string text, bool bold = false);

  bool colour_;
  std::size_t width_;
  std::string text_;
};

/// Lines of at most `width` columns, broken at a space, else after a slash or underscore, else
/// anywhere.
std::vector<std::string> wrap(const std::string& text, std::size_t width);

}  // namespace mitibench::report
