#include "report/html/html_page.h"

#include <fmt/format.h>

#include <algorithm>

#include "report/html/markup.h"
#include "report/html/page_assets.h"
#include "text/strings.h"

namespace mitibench::report {
namespace {

std::string anchor(const std::string& html, const std::string& target) {
  if (target.empty()) return html;
  const bool is_data = target.ends_with(".jsonl") || target.ends_with(".csv");
  return fmt::format(R"(<a href="{}"{}>{}</a>)", escaped(target), is_data ? " download" : "", html);
}

std::string navigation(const std::vector<Link>& links, const std::string& start = "") {
  std::string html;
  for (const Link& link : links) html += anchor(escaped(link.text), link.target) + ' ';
  return links.empty() ? "" : fmt::format("<nav>{}{}</nav>\n", start, html);
}

/// A long name may break after its slashes.
std::string breakable(const std::string& text) {
  return text.size() > 24 ? text::replace_all(escaped(text), "/", "/<wbr>") : escaped(text);
}

std::string html_cell(const char* tag, const Table::Column& column, const std::string& text) {
  if (!column.numeric) return fmt::format("<{0}>{1}</{0}>", tag, breakable(text));
  std::vector<std::string> lines = text::split(text, '\n');
  for (std::string& line : lines) line = escaped(text::trim(line));
  const std::string first = lines.front();
  if (first == "slower" || first == "faster")
    lines.front() = fmt::format(R"(<span class="{0}">{0}</span>)", first);
  for (std::size_t i = 1; i < lines.size() && column.has_notes; ++i)
    lines[i] = fmt::format("<small>{}</small>", lines[i]);
  return fmt::format(R"(<{0} class="n">{1}</{0}>)", tag, text::join(lines, "<br>"));
}

std::string first_cell(const Table& table, std::size_t row, const std::string& target) {
  const auto [title, name] = title_and_name(table, row);
  const std::string& full_name = table.rows[row].front();
  const bool name_is_hidden = name.empty() && title != full_name;
  return fmt::format("<td{}>{}{}</td>",
                     name_is_hidden ? fmt::format(R"( title="{}")", escaped(full_name)) : "",
                     anchor(breakable(title), target),
                     name.empty() ? "" : fmt::format("<br><small>{}</small>", escaped(name)));
}

}  // namespace

HtmlPage::HtmlPage(std::string title, const std::vector<Link>& way_back)
    : title_(std::move(title)),
      body_(fmt::format("{}<h1>{}</h1>\n", navigation(way_back), escaped(title_))) {}

void HtmlPage::heading(const std::string& text) {
  const std::string id = fmt::format("part-{}", headings_.size() + 1);
  const bool listed = contents_at_ != std::string::npos;
  if (listed) headings_.push_back({text, '#' + id});
  body_ +=
      fmt::format("<h2{}>{}</h2>\n", listed ? fmt::format(R"( id="{}")", id) : "", escaped(text));
}

void HtmlPage::subheading(const std::string& text, const std::string& target) {
  body_ += fmt::format("<h3>{}</h3>\n", anchor(escaped(text), target));
}

void HtmlPage::contents() {
  contents_at_ = body_.size();
}

void HtmlPage::begin_details(const std::string& summary) {
  body_ += fmt::format("<details><summary>{}</summary>\n", escaped(summary));
}

void HtmlPage::end_details() {
  body_ += "</details>\n";
}

void HtmlPage::write_paragraph(const std::string& text, std::size_t /*indent*/) {
  if (!text.empty()) body_ += fmt::format("<p>{}</p>\n", escaped(text));
}

void HtmlPage::item(const std::string& text) {
  constexpr std::string_view kEnd = "</ul>\n";
  const bool in_list = body_.ends_with(kEnd);
  if (in_list) body_.resize(body_.size() - kEnd.size());
  body_ += fmt::format("{}<li>{}</li>\n{}", in_list ? "" : "<ul>\n", escaped(text), kEnd);
}

void HtmlPage::field(const std::string& label, const std::string& text) {
  body_ += fmt::format("<p><b>{}:</b> {}</p>\n", escaped(label), escaped(text));
}

void HtmlPage::literal(const std::string& label, const std::string& text) {
  std::vector<std::string> lines = text::split(text, '\n');
  for (std::string& line : lines) line = escaped(line);
  paragraph(label);
  body_ += fmt::format("<pre>{}</pre>\n", text::join(lines, "\n"));
}

void HtmlPage::lead(const std::string& text) {
  body_ += fmt::format("<p class=\"lead\">{}</p>\n", escaped(text));
}

void HtmlPage::aside(const std::string& text) {
  if (!text.empty()) body_ += fmt::format("<p class=\"aside\">{}</p>\n", escaped(text));
}

void HtmlPage::notice(const std::string& text) {
  body_ += fmt::format("<p class=\"notice\">{}</p>\n", escaped(text));
}

void HtmlPage::links(const std::vector<Link>& links) {
  body_ += navigation(links);
}

void HtmlPage::linked_table(const Table& table, const std::vector<std::string>& targets) {
  body_ += "<div class=\"scroll\"><table>\n<thead><tr>";
  for (const auto& column : table.columns) body_ += html_cell("th", column, column.heading);
  body_ += "</tr></thead>\n";
  for (std::size_t r = 0; r < table.rows.size(); ++r) {
    body_ += "<tr>" + first_cell(table, r, targets.empty() ? "" : targets[r]);
    for (std::size_t c = 1; c < table.columns.size(); ++c)
      body_ += html_cell("td", table.columns[c], table.rows[r][c]);
    body_ += "</tr>\n";
  }
  body_ += "</table></div>\n";
}

void HtmlPage::warnings(const std::vector<model::Warning>& warnings) {
  std::set<std::string> seen;
  for (const model::Warning& warning : warnings) {
    if (seen.empty()) heading("Caveats");
    if (seen.insert(warning.message).second) item(warning.message);
  }
}

void HtmlPage::name_charts(const std::vector<std::string>& parts) {
  subject_.clear();
  for (const std::string& part : parts)
    subject_ += text::trim(part).empty() ? "" : slug(part, 36) + ' ';
}

void HtmlPage::charts(const std::vector<Drawing>& charts) {
  std::string figures;
  for (const Drawing& chart : charts) {
    if (chart.svg.empty()) continue;
    // The sides in a title such as "Change in speed: b against a" are in the subject already.
    const bool repeats =
        text::contains(chart.title, " against ") && !text::contains(chart.title, " on ");
    const std::string own = chart.title.substr(0, repeats ? chart.title.find(':') : SIZE_MAX);
    const std::string stem =
        slug(text::trim(subject_).empty() ? chart.title : subject_ + ' ' + own, 160);
    std::string name = stem;
    for (int copy = 2; chart_files_.contains(name + ".svg"); ++copy)
      name = fmt::format("{}-{}", stem, copy);
    // The name marks the file as a report's own, which the next report may remove.
    chart_files_[name + ".svg"] =
        fmt::format(R"(<svg data-name="{}"{})", name, chart.svg.substr(4));
    figures += fmt::format("<figure data-name=\"{}\">{}</figure>\n", name, chart.svg);
  }
  if (!figures.empty()) body_ += fmt::format("<div class=\"charts\">\n{}</div>\n", figures);
}

void HtmlPage::folded_charts(const std::string& summary, const std::vector<Drawing>& charts) {
  if (std::ranges::all_of(charts, [](const Drawing& chart) { return chart.svg.empty(); })) return;
  begin_details(summary);
  this->charts(charts);
  end_details();
}

std::string HtmlPage::html() const {
  static const std::string dark_charts = dark_inks();
  std::string body = body_;
  if (contents_at_ != std::string::npos)
    body.insert(contents_at_, navigation(headings_, "On this page: "));
  return fmt::format(R"(<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data: blob:; script-src 'sha256-{}'">
<link rel="icon" href="data:,">
<title>{}</title><style>{}@media screen and (prefers-color-scheme:dark){{{}}}</style></head>
<body>{}<script>{}</script></body></html>
)",
                     kPageScriptHash, escaped(title_), kPageStyle, dark_charts, body, kPageScript);
}

}  // namespace mitibench::report
