// A sheet to draw one chart on. Every colour is written on its own element, so a saved chart keeps
// its colours inside someone else's page. Our own pages recolour it by class for dark mode.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace mitibench::report {

enum class Ink : std::uint8_t {
  text,
  soft,
  rule,
  wash,
  paper,
  slower,
  faster,
  slower_wash,
  faster_wash,
  // These tell lines apart, and say nothing of good or bad.
  first,
  second,
  third,
  fourth,
  fifth
};

/// The CSS that gives the inks their dark colours.
std::string dark_inks();

/// What lets a chart stand alone.
struct Caption {
  std::string title;
  std::string setup;   ///< the machine
  std::string caveat;  ///< written below the chart
};

/// A finished chart.
struct Drawing {
  std::string title;
  std::string
      svg;  ///< a whole document, which can also stand inside HTML; empty if there is no data
};

enum class Anchor : std::uint8_t { start, middle, end };

class Sheet {
 public:
  /// A phone shows a chart of this width at its full size, so no text need be under 11 pixels.
  static constexpr double kWidth = 360;
  static constexpr double kSmallText = 11;
  static constexpr double kEdge = 10;
  static constexpr double kLineHeight = 15;
  /// The width of a character in the widest of the common sans-serif fonts, at the usual size.
  static constexpr double kCharacter = 6.9;

  /// Writes the title and the machine.
  explicit Sheet(Caption caption, double width = kWidth);

  /// How far down the sheet has been filled.
  double y = 6;

  void text(double x, double baseline, const std::string& content, Ink ink = Ink::text,
            Anchor anchor = Anchor::start, double size = 12, bool bold = false);
  /// Writes lines from the left edge, leaving `spare` free at the right, and moves `y` to the last.
  void paragraph(const std::string& content, Ink ink, double size = 12, bool bold = false,
                 double spare = 0);
  void box(double left, double top, double width, double height, Ink ink);
  /// `data` is SVG path data.
  void stroke(const std::string& data, Ink ink, double width = 1, std::string_view dashes = "");
  void fill(const std::string& data, Ink ink);
  void circle(double x, double centre_y, double radius, Ink ink);

  /// The document, with nothing added.
  [[nodiscard]] Drawing picture(const std::string& title, double height, double zoom) const;
  /// Writes the caveat.
  Drawing finish() &&;

 private:
  Caption caption_;
  double width_;
  std::string body_;
};

/// The text, cut short with an ellipsis if it would be wider than `room` at that size.
std::string fitted(const std::string& text, double room, double size = 12);

}  // namespace mitibench::report
