#pragma once

#include <map>
#include <string>
#include <vector>

#include "report/html/svg.h"
#include "report/page.h"

namespace mitibench::report {

/// Maps the relative path of each file to its contents. The paths hold only safe characters.
using Files = std::map<std::string, std::string>;

struct Link {
  std::string text;
  std::string target;
};

/// One file that fetches nothing, and reads in full without its script. It is for visitors, so it
/// leaves out the remedies of warnings.
class HtmlPage : public Page {
 public:
  /// `way_back` goes above the title.
  explicit HtmlPage(std::string title, const std::vector<Link>& way_back = {});

  void heading(const std::string& text) override;
  void item(const std::string& text) override;
  void field(const std::string& label, const std::string& text) override;
  void literal(const std::string& label, const std::string& text) override;
  void table(const Table& table) override { linked_table(table, {}); }
  void warnings(const std::vector<model::Warning>& warnings) override;

  /// The finding, in larger type.
  void lead(const std::string& text);
  /// Smaller and paler than a paragraph.
  void aside(const std::string& text);
  /// Writes the text in a box.
  void notice(const std::string& text);
  /// With a target, the text is a link.
  void subheading(const std::string& text, const std::string& target = "");
  /// Puts here a list of the headings that follow.
  void contents();
  /// What is written until end_details() is folded away behind `summary`.
  void begin_details(const std::string& summary);
  void end_details();

  /// Each row's first cell is a link to its target.
  void linked_table(const Table& table, const std::vector<std::string>& targets);
  void links(const std::vector<Link>& links);
  /// The files of the charts that follow start with these words, such as the board and the
  /// versions. Each is cut short if it is long.
  void name_charts(const std::vector<std::string>& parts);
  /// Lays the charts out side by side where there is room. An empty one is left out.
  void charts(const std::vector<Drawing>& charts);
  /// The same, folded away; nothing if there is no chart.
  void folded_charts(const std::string& summary, const std::vector<Drawing>& charts);

  [[nodiscard]] std::string html() const;
  /// Each chart as a file of its own, named after its title.
  [[nodiscard]] const Files& chart_files() const { return chart_files_; }

 private:
  void write_paragraph(const std::string& text, std::size_t indent) override;

  std::string title_;
  std::string subject_;
  std::string body_;
  std::size_t contents_at_ = std::string::npos;
  std::vector<Link> headings_;  ///< those after contents()
  Files chart_files_;
};

}  // namespace mitibench::report
