#include "report/html/chart.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <span>

#include "report/html/scale.h"
#include "text/unicode.h"

namespace mitibench::report {
namespace {

constexpr double kSmallText = Sheet::kSmallText;

double width_of(const std::string& text, double size) {
  return static_cast<double>(text::display_width(text)) * Sheet::kCharacter * size / 12;
}

Ink ink_for(const Mark& mark) {
  if (mark.verdict == stats::Verdict::slower) return Ink::slower;
  return mark.verdict == stats::Verdict::faster ? Ink::faster : Ink::soft;
}

void draw_shape(Sheet& sheet, Shape shape, double x, double y, Ink ink) {
  if (shape == Shape::square) {
    sheet.box(x - 3.5, y - 3.5, 7, 7, ink);
    sheet.box(x - 2.3, y - 2.3, 4.6, 4.6, Ink::paper);
  } else if (shape == Shape::diamond) {
    sheet.fill(fmt::format("M{:.1f} {:.1f}l5 5-5 5-5-5z", x, y - 5), ink);
  } else {
    sheet.circle(x, y, shape == Shape::speck ? 1.6 : 3.8, ink);
    if (shape == Shape::ring) sheet.circle(x, y, 2.4, Ink::paper);
  }
}

class Painter {
 public:
  explicit Painter(const Chart& chart) : chart_(chart), sheet_(chart.caption) {
    for (const Lane& lane : chart.lanes) {
      for (const Track& track : lane.tracks) {
        // A long name is never cut short, since its end may be what tells it from another.
        labels_above_ = labels_above_ || width_of(track.label, kSmallText) > 100;
        if (!track.label.empty()) left_ = std::max(left_, width_of(track.label, kSmallText) + 24);
        if (!track.note.empty())
          right_ = std::min(right_,
                            Sheet::kWidth - std::min(width_of(track.note, kSmallText) + 18, 150.0));
      }
    }
    if (labels_above_) left_ = kLeastLeft;
  }

  Drawing paint() && {
    paint_legend();
    const Scale shared = scale_of(chart_.lanes);
    if (chart_.lanes.size() > 12) paint_ticks(shared);
    for (const Lane& lane : chart_.lanes)
      paint_lane(lane, chart_.tick ? shared : scale_of({&lane, 1}));
    paint_ticks(shared);
    if (!chart_.axis.empty()) {
      sheet_.text((left_ + right_) / 2, sheet_.y += Sheet::kLineHeight,
                  fitted(chart_.axis,
                         2 * std::min(Sheet::kWidth - (left_ + right_) / 2, (left_ + right_) / 2),
                         kSmallText),
                  Ink::soft, Anchor::middle, kSmallText);
    }
    return std::move(sheet_).finish();
  }

 private:
  [[nodiscard]] Scale scale_of(std::span<const Lane> lanes) const {
    std::vector<double> values;
    std::vector<double> ends;
    for (const Lane& lane : lanes) {
      for (const Track& track : lane.tracks) {
        for (const Mark& mark : track.marks) {
          values.push_back(mark.value);
          if (mark.interval) ends.insert(ends.end(), {mark.interval->low, mark.interval->high});
        }
      }
    }
    if (chart_.from_zero || values.empty())
      values.insert(values.end(), {-chart_.margin, chart_.margin});
    return {std::move(values), ends, chart_.logarithmic, left_, right_};
  }

  void paint_legend() {
    if (chart_.legend.empty()) return;
    sheet_.y += Sheet::kLineHeight;
    double x = Sheet::kEdge + 4;
    for (const auto& [shape, meaning] : chart_.legend) {
      draw_shape(sheet_, shape, x, sheet_.y - 4, Ink::soft);
      sheet_.text(x + 9, sheet_.y, meaning, Ink::soft, Anchor::start, kSmallText);
      x += 24 + width_of(meaning, kSmallText);
    }
  }

  void paint_ticks(const Scale& scale) {
    if (!chart_.tick) return;
    sheet_.y += Sheet::kLineHeight;
    for (const double value : scale.ticks())
      sheet_.text(scale.at(value), sheet_.y, chart_.tick(value), Ink::soft, Anchor::middle,
                  kSmallText);
  }

  /// Grid lines are drawn only behind the marks, so that none runs through a label.
  void paint_grid(const Scale& scale, double height) {
    if (!chart_.tick) return;
    if (chart_.margin > 0) {
      const double start = scale.at(-chart_.margin);
      sheet_.box(start, sheet_.y, scale.at(chart_.margin) - start, height, Ink::wash);
    }
    for (const double value : scale.ticks()) {
      sheet_.stroke(fmt::format("M{:.1f} {:.1f}v{:.1f}", scale.at(value), sheet_.y, height),
                    value == 0 && chart_.from_zero ? Ink::soft : Ink::rule);
    }
  }

  void paint_lane(const Lane& lane, const Scale& scale) {
    const Mark* only = lane.tracks.size() == 1 && lane.tracks[0].marks.size() == 1
                           ? lane.tracks[0].marks.data()
                           : nullptr;
    const std::string note = fitted(lane.note, 200, kSmallText);
    sheet_.y += 4;
    sheet_.paragraph(lane.label, Ink::text, 11.5, false, width_of(note, kSmallText) + 6);
    sheet_.text(Sheet::kWidth - Sheet::kEdge, sheet_.y, note,
                only != nullptr ? ink_for(*only) : Ink::soft, Anchor::end, kSmallText);
    const bool specks = std::ranges::any_of(lane.tracks, [](const Track& track) {
      return !track.marks.empty() && track.marks[0].shape == Shape::speck;
    });
    const bool labelled = !lane.tracks.empty() && !lane.tracks[0].label.empty();
    const double pitch = labelled ? 14 : 10 - (specks ? 4 : 0);
    sheet_.y += 4;
    if (!labels_above_) paint_grid(scale, pitch * static_cast<double>(lane.tracks.size()) + 2);
    sheet_.y += 1;
    for (const Track& track : lane.tracks) {
      if (labels_above_) {
        sheet_.paragraph(track.label, Ink::soft, kSmallText);
        sheet_.y += 3;
        paint_grid(scale, pitch);
      }
      paint_track(track, scale, sheet_.y + pitch / 2);
      sheet_.y += pitch;
    }
  }

  void paint_track(const Track& track, const Scale& scale, double y) {
    if (track.starts_group)
      sheet_.stroke(fmt::format("M{:.1f} {:.1f}H{:.1f}", left_, sheet_.y, right_), Ink::soft, 0.6,
                    "2 3");
    if (!labels_above_)
      sheet_.text(left_ - 6, y + 3.5, text::printable(track.label), Ink::soft, Anchor::end,
                  kSmallText);
    sheet_.text(Sheet::kWidth - Sheet::kEdge, y + 3.5, fitted(track.note, 134, kSmallText),
                track.marks.empty() ? Ink::soft : ink_for(track.marks[0]), Anchor::end, kSmallText);
    for (const Mark& mark : track.marks) paint_mark(mark, scale, y);
  }

  void paint_mark(const Mark& mark, const Scale& scale, double y) {
    const double x = scale.at(mark.value);
    const bool is_bar = mark.shape == Shape::bar || mark.shape == Shape::pale_bar;
    if (is_bar) {
      sheet_.box(std::min(x, scale.at(0)), y - 4.5, std::abs(x - scale.at(0)), 9,
                 mark.shape == Shape::bar ? ink_for(mark) : Ink::rule);
    }
    if (mark.interval) {
      const auto [low, high] = *mark.interval;
      // An interval that runs off the axis ends in an arrow.
      sheet_.stroke(fmt::format("M{0:.1f} {2:.1f}H{1:.1f}M{0:.1f} {2:.1f}{3}M{1:.1f} {2:.1f}{4}",
                                scale.at(low), scale.at(high), y,
                                scale.holds(low) ? "m0-3v6" : "m4-3-4 3 4 3",
                                scale.holds(high) ? "m0-3v6" : "m-4-3 4 3-4 3"),
                    is_bar ? Ink::text : ink_for(mark), 1.3);
    }
    if (!is_bar) draw_shape(sheet_, mark.shape, x, y, ink_for(mark));
  }

  const Chart& chart_;
  Sheet sheet_;
  static constexpr double kLeastLeft = 28;
  bool labels_above_ = false;
  double left_ = kLeastLeft;
  double right_ = Sheet::kWidth - 28;
};

}  // namespace

Drawing draw(const Chart& chart) {
  return chart.lanes.empty() ? Drawing() : Painter(chart).paint();
}

}  // namespace mitibench::report
