#include "report/html/svg.h"

#include <fmt/format.h>

#include <cmath>

#include <array>

#include "report/html/markup.h"
#include "report/terminal/text_page.h"
#include "text/unicode.h"

namespace mitibench::report {
namespace {

struct InkColours {
  std::string_view light;
  std::string_view dark;
};

/// In the order of Ink.
constexpr auto kInks = std::to_array<InkColours>({{"#1c2026", "#e4e7eb"},
                                                  {"#5b6470", "#a3acb8"},
                                                  {"#d5d9df", "#3a404a"},
                                                  {"#eef0f3", "#252b33"},
                                                  {"#fff", "#14171c"},
                                                  {"#b3261e", "#ff9389"},
                                                  {"#0b5cad", "#82b8ff"},
                                                  {"#fbe0dd", "#4a2320"},
                                                  {"#dcebfb", "#1b3452"},
                                                  {"#00707a", "#4fd0dc"},
                                                  {"#b45f00", "#ffb45e"},
                                                  {"#7444b8", "#c5a3f5"},
                                                  {"#3d7a1f", "#95d672"},
                                                  {"#b02a72", "#f792c4"}});

/// The class and the start of the style attribute, which the caller closes.
std::string painted(std::string_view property, Ink ink) {
  const auto index = static_cast<std::size_t>(ink);
  return fmt::format(R"(class="{}{}" style="{}:{})", property.front(), index, property,
                     kInks.at(index).light);
}

std::size_t columns_in(double room, double size) {
  return static_cast<std::size_t>(std::max(room / (Sheet::kCharacter * size / 12), 2.0));
}

}  // namespace

std::string dark_inks() {
  std::string css;
  for (std::size_t i = 0; i < kInks.size(); ++i) {
    css += fmt::format(".mb .f{0}{{fill:{1}!important}}.mb .s{0}{{stroke:{1}!important}}", i,
                       kInks.at(i).dark);
  }
  return css;
}

std::string fitted(const std::string& text, double room, double size) {
  std::string shown = text::printable(text);
  const std::size_t columns = columns_in(room, size);
  if (text::display_width(shown) <= columns) return shown;
  return shown.substr(0, text::prefix_fitting(shown, columns - 1)) + "…";
}

Sheet::Sheet(Caption caption, double width) : caption_(std::move(caption)), width_(width) {
  y += 3;
  paragraph(caption_.title, Ink::text, 13.5, true);
  paragraph(caption_.setup, Ink::soft, kSmallText);
  y += 4;
}

void Sheet::text(double x, double baseline, const std::string& content, Ink ink, Anchor anchor,
                 double size, bool bold) {
  if (content.empty()) return;
  constexpr std::array kAnchors{"", ";text-anchor:middle", ";text-anchor:end"};
  body_ += fmt::format(R"(<text x="{:.1f}" y="{:.1f}" {};font-size:{:g}px{}{}">{}</text>)", x,
                       baseline, painted("fill", ink), size, bold ? ";font-weight:700" : "",
                       kAnchors.at(static_cast<std::size_t>(anchor)), escaped(content));
}

void Sheet::paragraph(const std::string& content, Ink ink, double size, bool bold, double spare) {
  if (content.empty()) return;
  const double room = (width_ - 2 * kEdge - spare) / (bold ? 1.1 : 1);
  for (const std::string& line : wrap(text::printable(content), columns_in(room, size)))
    text(kEdge, y += kLineHeight * size / 12, line, ink, Anchor::start, size, bold);
}

void Sheet::box(double left, double top, double width, double height, Ink ink) {
  body_ += fmt::format(R"(<rect x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}" {}"/>)", left,
                       top, width, height, painted("fill", ink));
}

void Sheet::stroke(const std::string& data, Ink ink, double width, std::string_view dashes) {
  body_ += fmt::format(R"(<path d="{}" {};fill:none;stroke-width:{:g}{}{}"/>)", data,
                       painted("stroke", ink), width,
                       dashes.empty() ? "" : ";stroke-dasharray:", dashes);
}

void Sheet::fill(const std::string& data, Ink ink) {
  body_ += fmt::format(R"(<path d="{}" {}"/>)", data, painted("fill", ink));
}

void Sheet::circle(double x, double centre_y, double radius, Ink ink) {
  body_ += fmt::format(R"(<circle cx="{:.1f}" cy="{:.1f}" r="{:g}" {}"/>)", x, centre_y, radius,
                       painted("fill", ink));
}

Drawing Sheet::finish() && {
  y += 6;
  paragraph(caption_.caveat, Ink::soft, kSmallText);
  // An even height scales to whole pixels, and so leaves no transparent edge in a PNG.
  return picture(caption_.title, 2 * std::ceil((y + kEdge) / 2), 1.5);
}

Drawing Sheet::picture(const std::string& title, double height, double zoom) const {
  return {
      title,
      fmt::format(
          R"(<svg xmlns="http://www.w3.org/2000/svg" class="mb" role="img" viewBox="0 0 {0:.0f} {1:.0f}" )"
          R"(width="{2:.0f}" height="{3:.0f}" style="font-family:system-ui,sans-serif;stroke:none">)"
          R"(<title>{4}</title><rect width="{0:.0f}" height="{1:.0f}" {5}"/>{6}</svg>)"
          "\n",
          width_, height, width_ * zoom, height * zoom, escaped(title), painted("fill", Ink::paper),
          body_)};
}

}  // namespace mitibench::report
