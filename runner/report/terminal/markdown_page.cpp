#include "report/terminal/markdown_page.h"

#include <fmt/format.h>

#include <cctype>

#include "text/strings.h"
#include "text/unicode.h"

namespace mitibench::report {
namespace {

std::string markdown_text(const std::string& raw) {
  const std::string text = text::printable(text::trim(raw));
  const auto is_letter = [&](std::size_t at) {
    return at < text.size() && std::isalnum(static_cast<unsigned char>(text[at])) != 0;
  };
  std::string escaped;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    // An underscore inside a word is plain, and so is a sign before a digit.
    const bool marks =
        text::contains("\\`*[]|~#$", std::string(1, c)) ||
        (c == '_' && !(is_letter(i - 1) && is_letter(i + 1))) ||
        (i == 0 && (c == '-' || c == '+' || c == '=') && text.size() > 1 && !is_letter(1));
    if (c == '<' || c == '>') {
      escaped += c == '<' ? "&lt;" : "&gt;";
    } else if (c == '@' && !is_letter(i - 1)) {
      escaped += "@&#8288;";  // a word joiner, or a forum would notify whoever has that name
    } else if (c == '&') {
      escaped += "&amp;";
    } else {
      escaped.append(marks ? "\\" : "") += c;
    }
  }
  return escaped;
}

}  // namespace

void MarkdownPage::block(const std::string& markdown) {
  text_ += (text_.empty() ? "" : "\n") + markdown + '\n';
  in_list_ = false;
}

void MarkdownPage::bullet(const std::string& markdown) {
  text_ += (in_list_ ? "- " : "\n- ") + markdown + '\n';
  in_list_ = true;
}

void MarkdownPage::heading(const std::string& text) {
  block("### " + markdown_text(text));
}

void MarkdownPage::write_paragraph(const std::string& text, std::size_t indent) {
  indent > 2 ? bullet(markdown_text(text)) : block(markdown_text(text));
}

void MarkdownPage::field(const std::string& label, const std::string& text) {
  bullet("**" + markdown_text(label) + ":** " + markdown_text(text));
}

void MarkdownPage::table(const Table& table) {
  std::string headings = "|";
  std::string rule = "|";
  for (const auto& column : table.columns) {
    headings += ' ' + markdown_text(column.heading) + " |";
    rule += column.numeric ? "--:|" : "---|";
  }
  std::string lines = headings + '\n' + rule;
  for (std::size_t r = 0; r < table.rows.size(); ++r) {
    std::vector<std::string> row = table.rows[r];
    const auto [title, name] = title_and_name(table, r);
    row.front() = name.empty() ? title : fmt::format("{} ({})", title, name);
    lines += "\n|";
    for (std::size_t i = 0; i < row.size(); ++i) {
      std::vector<std::string> parts =
          table.columns[i].numeric ? text::split(row[i], '\n') : std::vector{row[i]};
      for (std::string& part : parts) part = markdown_text(part);
      lines += ' ' + text::join(parts, "<br>") + " |";
    }
  }
  block(lines);
}

void MarkdownPage::warnings(const std::vector<model::Warning>& warnings) {
  if (!warnings.empty()) heading("Warnings");
  for (const model::Warning& warning : warnings)
    bullet(markdown_text(warning.message + ' ' + warning.remedy));
}

}  // namespace mitibench::report
