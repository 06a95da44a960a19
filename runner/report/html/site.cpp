#include "report/html/site.h"

#include <fmt/format.h>

#include <algorithm>

#include "report/export/formats.h"
#include "report/html/comparison_charts.h"
#include "report/html/history_charts.h"
#include "report/html/page_parts.h"
#include "report/html/run_page.h"
#include "report/html/side_by_side.h"
#include "report/terminal/history.h"
#include "report/terminal/state.h"
#include "report/words/finding.h"
#include "text/parallel.h"
#include "text/strings.h"
#include "text/version.h"

namespace mitibench::report {
namespace {

constexpr const char* kSideBySidePath = "machines.html";
constexpr const char* kFiguresPath = "figures.csv";

HtmlPage site_run_page(const model::Run& run, const SiteMachine& machine) {
  const std::string what = run.imported ? run.tool : "The “" + run.profile_name + "” run";
  HtmlPage page(fmt::format("{} on {}, {}", what, machine.name, show_time(run)),
                {{"All machines", "../index.html"}, {"This machine", "../" + machine.path}});
  write_run_page(page, run);
  page.warnings(run.warnings);
  const std::string data = data_path(run);
  write_method(page, {&run}, {data.substr(data.find('/') + 1), "../" + data});
  if (run.profile_json.empty()) page.links({{"Download the raw result", "../" + data}});
  return page;
}

void write_machine_findings(HtmlPage& page, const SiteMachine& machine) {
  constexpr std::size_t kMostSentences = 5;
  const model::Run& latest = *machine.latest().runs.back();
  page.subheading(machine.name, machine.path);
  page.paragraph(fmt::format("Its latest firmware is {}. {}", firmware_of(latest),
                             protection_sentence(latest.state)));
  write_byline(page, machine.runs);
  if (machine.attribution) page.item(finding_of(*machine.attribution).text());
  if (!machine.history) {
    page.item(fmt::format(
        "{}{}",
        machine.runs.size() > 1
            ? fmt::format("This is from the latest of its {} runs alone. ", machine.runs.size())
            : "",
        text::join(finding_of(latest).sentences(), " ")));
    return;
  }
  const compare::Comparison& history = *machine.history;
  std::vector<std::string> sentences = history_sentences(history, quoted_title);
  if (sentences.size() > kMostSentences) {
    sentences.erase(sentences.begin(), sentences.end() - kMostSentences);
    sentences.emplace_back("Earlier changes are on the machine's own page.");
  }
  if (sentences.empty()) page.item(finding_of(history).text());
  for (const std::string& sentence : sentences) page.item(sentence);
  page.charts({history.sections.size() == 1
                   ? changes_chart(history, {history.sections.data()}, kSummaryLanes)
                   : grid_chart(history)});
}

bool has_proved_change(const compare::Comparison& history) {
  return !history.trends.empty() ||
         std::ranges::any_of(history.sections, [](const compare::Section& section) {
           return std::ranges::any_of(section.rows,
                                      [](const compare::Row& row) { return row.lead().moved(); });
         });
}

HtmlPage index_page(const compare::Runs& runs, const std::vector<SiteMachine>& machines) {
  HtmlPage page(
      "What firmware and mitigations cost on " +
      (machines.size() == 1 ? machines.front().name : text::counted(machines.size(), "machine")));
  const auto changed = std::ranges::count_if(machines, [](const SiteMachine& machine) {
    return machine.history && has_proved_change(*machine.history);
  });
  const bool any_history = std::ranges::any_of(
      machines, [](const SiteMachine& machine) { return machine.history.has_value(); });
  page.lead(
      any_history
          ? fmt::format("A change in speed from one firmware or setting to the next is proved on "
                        "{} of {}.",
                        changed, text::counted(machines.size(), "machine"))
          : "No machine has yet been measured with two firmware versions that can be compared.");
  page.links(
      {{"The machines side by side", kSideBySidePath}, {"Every figure, as CSV", kFiguresPath}});
  for (const SiteMachine& machine : machines) write_machine_findings(page, machine);
  page.aside(fmt::format(
      "There are {} here, each with its raw result and how to repeat it. Computed by {}.",
      text::counted(runs.size(), "run"), text::tool_name()));
  return page;
}

void add_typed_text(const model::Case& item, std::map<std::string, std::set<std::string>>& typed) {
  typed["Case names"].insert(item.name);
  if (item.title_is_given) typed["Titles"].insert(item.title);
  for (const auto& [name, value] : item.params) {
    if (std::holds_alternative<std::vector<std::string>>(value))
      typed["Commands"].insert(model::to_text(value));
  }
}

}  // namespace

std::string data_path(const model::Run& run) {
  const std::string page = run_path(run);
  const std::size_t start = page.find('/');
  return fmt::format("data{}.jsonl", page.substr(start, page.rfind('.') - start));
}

void write_site(compare::Runs runs,
                const std::function<void(const std::string&, const std::string&)>& write) {
  std::ranges::sort(runs, {}, [](const model::Run* run) {
    return std::tie(run->started, run->created_us, run->id);
  });
  const std::vector<SiteMachine> machines = site_machines(runs);
  for (const SiteMachine& machine : machines) {
    std::vector<std::string> pages(machine.runs.size());
    text::in_parallel(pages.size(), [&](std::size_t i) {
      pages[i] = site_run_page(*machine.runs[i], machine).html();
    });
    for (std::size_t i = 0; i < pages.size(); ++i) write(run_path(*machine.runs[i]), pages[i]);
    write(machine.path, machine_page(machine).html());
  }
  write(kSideBySidePath, side_by_side_page(machines).html());
  write(kFiguresPath, figures_csv(runs));
  write("index.html", index_page(runs, machines).html());
}

std::vector<std::string> disclosures(const compare::Runs& runs) {
  std::map<std::string, std::set<std::string>> typed;
  for (const model::Run* run : runs) {
    typed["Labels"].insert(run->label);
    for (const auto& [key, value] : run->meta)
      typed["Meta"].insert(fmt::format("{}={}", key, value));
    typed["Machine names and pseudonyms"].insert(run->machine);
    auto& names = typed["Names of profiles, variants, campaigns and stages"];
    names.insert({run->profile_name, run->campaign.name});
    names.insert(run->campaign.stages.begin(), run->campaign.stages.end());
    for (const model::Variant& variant : run->variants) names.insert(variant.name);
    for (const model::Series& series : run->series) {
      if (!run->imported) break;  // our own reasons hold no text of the user's
      for (const model::TrialError& error : series.errors)
        typed["Other tools' errors"].insert(error.reason);
    }
    for (const model::Case& item : run->cases) add_typed_text(item, typed);
  }
  std::vector<std::string> lines{
      "It discloses each run's time, hardware and drive models, firmware and OS versions, and "
      "mitigation state, including what is "
      "unprotected. Machine and boot pseudonyms link these runs to any others that you publish. It "
      "also has your own text:"};
  for (auto& [kind, values] : typed) {
    values.erase("");
    if (!values.empty())
      lines.push_back(
          fmt::format("  {}: {}", kind, text::join({values.begin(), values.end()}, "; ")));
  }
  return lines;
}

}  // namespace mitibench::report
