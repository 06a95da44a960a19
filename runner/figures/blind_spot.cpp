#include "figures/blind_spot.h"

#include <fmt/format.h>

#include "figures/metrics.h"
#include "model/titles.h"
#include "text/strings.h"

namespace mitibench::figures {
namespace {

/// CPU time as a share of one execution's wall time.
struct Shares {
  double program = 0;
  double others = 0;
  std::optional<double> server;
  double wall_ns = 0;
};

std::string parameter_of(const model::Case& item, const char* name) {
  const auto found = item.params.find(name);
  return found == item.params.end() ? "" : model::to_text(found->second);
}

std::optional<Shares> shares_of(const SeriesRef& seen) {
  if (seen.item().workload != "command" || seen.series->samples.empty()) return std::nullopt;
  model::Metrics metrics = metrics_of(*seen.series);
  // Releases before 0.3 stored only the two parts.
  if (metrics.contains("program_user_ns_per_op")) {
    metrics.try_emplace("program_cpu_ns_per_op",
                        metrics["program_user_ns_per_op"] + metrics["program_system_ns_per_op"]);
  }
  if (!metrics.contains("program_cpu_ns_per_op")) return std::nullopt;
  const double wall_ns =
      metrics.try_emplace(model::kWallPerOp, value_of(*seen.series).value()).first->second;
  Shares shares{metrics["program_cpu_ns_per_op"] / wall_ns,
                metrics["others_cpu_ns_per_op"] / wall_ns,
                {},
                wall_ns};
  if (metrics.contains("server_cpu_ns_per_op")) {
    shares.server = metrics["server_cpu_ns_per_op"] / wall_ns *
                    text::parse_real(parameter_of(seen.item(), "operations")).value_or(1);
  }
  return shares;
}

}  // namespace

bool works_elsewhere(const SeriesRef& seen) {
  const auto shares = shares_of(seen);
  return shares && parameter_of(seen.item(), "server").empty() &&
         (shares->program < 0.25 || shares->others > 0.25 * shares->program);
}

bool is_limited_by_generator(const SeriesRef& seen) {
  constexpr double kLongEnoughForLoadNs = 50e6;  // A shorter command is mostly its own start.
  const auto shares = shares_of(seen);
  return shares && shares->server && shares->wall_ns > kLongEnoughForLoadNs &&
         parameter_of(seen.item(), "measure") != "server_cpu" && shares->program > 0.5 &&
         *shares->server < 0.95 * shares->program;
}

bool misses_the_server(const SeriesRef& seen) {
  const auto shares = shares_of(seen);
  return shares && shares->server && parameter_of(seen.item(), "measure") == "server_cpu" &&
         *shares->server < std::max(shares->others, 0.01);
}

std::vector<std::pair<std::size_t, model::Warning>> blind_spots_of(const model::Run& run) {
  std::vector<std::pair<std::size_t, model::Warning>> found;
  for (const model::Series& series : run.series) {
    const model::Case& item = run.case_of(series);
    if (series.variant_index > 0) continue;
    if (item.variants.size() > 1 && works_elsewhere({&run, &series})) {
      found.push_back(
          {series.case_index,
           {"work_elsewhere",
            fmt::format(
                "“{}” mostly waits, or other processes work while it runs. A variant does "
                "not reach a daemon that was already running, so its cost there is not seen.",
                model::short_name_of(item)),
            "If it is a client, start its daemon with the parameter server."}});
    }
    if (misses_the_server({&run, &series})) {
      found.push_back(
          {series.case_index,
           {"server_unseen",
            fmt::format("In “{}” the server hardly worked, or other processes worked more, so its "
                        "CPU time may not be the cost of the requests.",
                        model::short_name_of(item)),
            "Check that argv sends its requests to that server, and that nothing else runs."}});
    }
    if (is_limited_by_generator({&run, &series})) {
      found.push_back(
          {series.case_index,
           {"generator_limit",
            fmt::format("In “{}” the load generator is busier than the server, so the figure "
                        "mostly measures the generator.",
                        model::short_name_of(item)),
            "Measure the server itself, with operations and measure: server_cpu."}});
    }
  }
  return found;
}

}  // namespace mitibench::figures
