#include "report/terminal/text_page.h"

#include <algorithm>
#include <numeric>

#include "text/strings.h"
#include "text/unicode.h"

namespace mitibench::report {
namespace {

constexpr std::size_t kIndent = 2;
constexpr std::size_t kLabelWidth = 14;
constexpr std::size_t kGutter = 2;

std::string padded(const std::string& text, std::size_t width, bool to_the_right = false) {
  const std::string spaces(width - std::min(width, text::display_width(text)), ' ');
  return to_the_right ? spaces + text : text + spaces;
}

std::vector<std::string> cell_lines(const Table::Column& column, const std::string& text,
                                    std::size_t width) {
  if (!column.numeric) return wrap(text::printable(text), width);
  std::vector<std::string> lines;
  for (const std::string& line : text::split(text, '\n')) {
    for (std::string& part : wrap(text::printable(line), width)) lines.push_back(std::move(part));
  }
  return lines;
}

/// Gives each column the width of its widest cell, and then narrows the widest text columns until
/// the table fits.
std::vector<std::size_t> column_widths(const Table& table, std::size_t available) {
  std::vector<std::size_t> widths;
  for (const auto& column : table.columns) {
    constexpr std::size_t kWidestFigure = 20;
    const std::size_t most = column.numeric ? kWidestFigure : available;
    std::size_t width = std::min(text::display_width(text::printable(column.heading)), most);
    for (const auto& row : table.rows) {
      for (const std::string& line : cell_lines(column, row.at(widths.size()), most)) {
        width = std::max(width, text::display_width(line));
      }
    }
    widths.push_back(width);
  }
  constexpr std::size_t kNarrowest = 12;
  auto total = std::accumulate(widths.begin(), widths.end(), kGutter * (widths.size() - 1));
  for (; total > available; --total) {
    std::size_t* widest = nullptr;
    for (std::size_t i = 0; i < widths.size(); ++i) {
      if (table.columns[i].numeric || widths[i] <= kNarrowest) continue;
      if (widest == nullptr || widths[i] > *widest) widest = &widths[i];
    }
    if (widest == nullptr) break;
    --*widest;
  }
  return widths;
}

std::vector<std::string> row_lines(const Table& table, const std::vector<std::string>& cells,
                                   const std::vector<std::size_t>& widths) {
  std::vector<std::vector<std::string>> wrapped;
  std::size_t height = 0;
  for (std::size_t i = 0; i < cells.size(); ++i) {
    wrapped.push_back(cell_lines(table.columns[i], cells[i], widths[i]));
    height = std::max(height, wrapped.back().size());
  }
  std::vector<std::string> lines(height);
  for (std::size_t i = 0; i < cells.size(); ++i) {
    wrapped[i].resize(height);
    for (std::size_t at = 0; at < height; ++at) {
      lines[at] += std::string(i == 0 ? kIndent : kGutter, ' ') +
                   padded(wrapped[i][at], widths[i], table.columns[i].numeric);
    }
  }
  return lines;
}

}  // namespace

std::vector<std::string> wrap(const std::string& text, std::size_t width) {
  std::vector<std::string> lines;
  for (std::string_view rest = text;;) {
    const std::size_t fits = text::prefix_fitting(rest, std::max<std::size_t>(width, 2));
    if (fits == rest.size()) {
      lines.emplace_back(rest);
      return lines;
    }
    const auto space = rest.rfind(' ', fits);
    const auto slash = rest.find_last_of("/_", fits - 1);
    const bool at_space = space != std::string_view::npos && space > 0;
    std::size_t end = fits;
    if (at_space || slash != std::string_view::npos) end = at_space ? space : slash + 1;
    lines.emplace_back(rest.substr(0, end));
    rest.remove_prefix(end + (at_space ? 1 : 0));
  }
}

void TextPage::line(std::string text, bool bold) {
  text.erase(text.find_last_not_of(' ') + 1);
  text_ += bold && colour_ ? "\x1b[1m" + text + "\x1b[0m\n" : text + '\n';
}

void TextPage::gap() {
  if (!text_.empty() && !text_.ends_with("\n\n")) text_ += '\n';
}

void TextPage::heading(const std::string& text) {
  gap();
  for (const std::string& part : wrap(text::printable(text), width_)) line(part, true);
}

void TextPage::hang(const std::string& lead, std::size_t indent, const std::string& text) {
  std::string start = padded(lead, indent);
  for (const std::string& part : wrap(text::printable(text), width_ - indent)) {
    line(start + part);
    start.assign(indent, ' ');
  }
}

void TextPage::write_paragraph(const std::string& text, std::size_t indent) {
  hang("", indent, text);
}

void TextPage::field(const std::string& label, const std::string& text) {
  const bool fits = text::display_width(text::printable(label)) < kLabelWidth;
  if (!fits) paragraph(label, kIndent);
  hang(std::string(kIndent, ' ') + (fits ? text::printable(label) : ""), kIndent + kLabelWidth,
       text);
}

void TextPage::literal(const std::string& label, const std::string& text) {
  const std::string lead = std::string(kIndent, ' ') + padded(text::printable(label), kLabelWidth);
  if (text::display_width(lead + text) <= width_) {
    line(lead + text::printable(text));
    return;
  }
  if (!label.empty()) line(lead);
  line(std::string(kIndent, ' ') + text::printable(text));
}

void TextPage::command(const std::string& text) {
  line(std::string(kIndent, ' ') + text::printable(text));
}

void TextPage::table(const Table& table) {
  const auto widths = column_widths(table, width_ - kIndent);
  std::vector<std::string> headings;
  headings.reserve(table.columns.size());
  for (const auto& column : table.columns) headings.push_back(column.heading);
  for (const std::string& text : row_lines(table, headings, widths)) line(text, true);
  for (const auto& row : table.rows) {
    for (const std::string& text : row_lines(table, row, widths)) line(text);
  }
}

void TextPage::warnings(const std::vector<model::Warning>& warnings) {
  if (!warnings.empty()) heading("Warnings");
  for (const model::Warning& warning : warnings) item(warning.message + ' ' + warning.remedy);
}

}  // namespace mitibench::report
