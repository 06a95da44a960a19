// Exports each machine's latest run in Prometheus's text format. The samples have no timestamps,
// which node_exporter's textfile collector refuses.
#include <fmt/format.h>

#include "figures/figure.h"
#include "figures/prices.h"
#include "figures/validity.h"
#include "report/export/formats.h"
#include "text/strings.h"

namespace mitibench::report {
namespace {

class Gauges {
 public:
  /// A second sample with the same name and labels is dropped, since it would void the whole file.
  void add(const std::string& name, const char* help, const model::Strings& labels, double value) {
    std::vector<std::string> pairs;
    for (const auto& [key, words] : labels) {
      std::string quoted = text::replace_all(text::replace_all(words, "\\", "\\\\"), "\"", "\\\"");
      pairs.push_back(fmt::format("{}=\"{}\"", key, text::replace_all(quoted, "\n", "\\n")));
    }
    Gauge& gauge = gauges_["mitibench_" + name];
    gauge.help = help;
    gauge.samples.emplace(text::join(pairs, ","), value);
  }

  [[nodiscard]] std::string text() const {
    std::string all;
    for (const auto& [name, gauge] : gauges_) {
      all += fmt::format("# HELP {0} {1}\n# TYPE {0} gauge\n", name, gauge.help);
      for (const auto& [labels, value] : gauge.samples)
        all += fmt::format("{}{{{}}} {}\n", name, labels, value);
    }
    return all;
  }

 private:
  struct Gauge {
    std::string help;
    std::map<std::string, double> samples;
  };
  std::map<std::string, Gauge> gauges_;
};

void add_run_gauges(Gauges& gauges, const model::Run& run) {
  const figures::Grade grade = figures::validity_of(run).grade;
  gauges.add("run_info", "What the machine's latest run was measured on.",
             {{"machine", run.machine},
              {"run", run.id},
              {"profile", run.profile_name},
              {"tag", run.state.tag},
              {"bios_version", run.state.text("firmware.bios_version").value_or("")},
              {"microcode", run.state.text("firmware.microcode").value_or("")},
              {"kernel", run.state.text("system.kernel").value_or("")}},
             1);
  if (!run.imported) {
    gauges.add("run_timestamp_seconds", "When the run was made.", {{"machine", run.machine}},
               static_cast<double>(run.created_us) / 1e6);
  }
  gauges.add("run_validity", "The run's grade. A spoiled run says little of the machine.",
             {{"machine", run.machine}, {"grade", std::string(to_text(grade))}}, 1);
  for (const auto& [name, mitigation] : run.state.mitigations) {
    gauges.add("mitigation_info", "Whether the machine was protected against a vulnerability.",
               {{"machine", run.machine},
                {"vulnerability", name},
                {"status", std::string(model::to_text(mitigation.status))}},
               1);
  }
  for (const figures::Price& price : figures::prices_of(run)) {
    if (!price.figures) continue;
    gauges.add("price_seconds",
               "The time that a mitigation's mechanism adds to each of its events.",
               {{"machine", run.machine},
                {"mechanism", price.mechanism.name},
                {"core_kind", price.core_kind}},
               price.figures->ns / 1e9);
  }
}

void add_case_gauges(Gauges& gauges, const model::Run& run, const model::Series& series) {
  const model::Case& item = run.case_of(series);
  const model::Strings labels{{"machine", run.machine},
                              {"case", item.name},
                              {"title", item.title_or_name()},
                              {"variant", run.variant_of(series).name}};
  const auto with = [&](model::Strings more) {
    more.insert(labels.begin(), labels.end());
    return more;
  };
  gauges.add("case_info", "Whether a case ran. One that did not has no figure.",
             with({{"status", std::string(model::to_text(series.status()))}}), 1);
  const auto value = figures::value_of(series);
  if (value && item.unit == "ns") {
    gauges.add("case_seconds", "The median time of one operation.", labels, *value / 1e9);
  } else if (value) {
    gauges.add("case_value", "The median of a figure that is not a time.",
               with({{"unit", item.unit}, {"better", item.higher_is_better ? "higher" : "lower"}}),
               *value);
  }
  if (const auto cycles = figures::cycles_of({&run, &series})) {
    gauges.add("case_cycles", "The core cycles for one operation while the core was not shared.",
               labels, cycles->value);
  }
}

}  // namespace

std::string export_prometheus(const compare::Runs& runs,
                              std::vector<model::Warning>& /*warnings*/) {
  std::map<std::string, const model::Run*> latest;
  for (const model::Run* run : runs) {
    const model::Run*& kept = latest[run->machine];
    if (kept == nullptr ||
        std::tie(run->started, run->created_us) >= std::tie(kept->started, kept->created_us))
      kept = run;
  }
  Gauges gauges;
  for (const auto& [machine, run] : latest) {
    add_run_gauges(gauges, *run);
    for (const model::Series& series : run->series) add_case_gauges(gauges, *run, series);
  }
  return gauges.text();
}

}  // namespace mitibench::report
