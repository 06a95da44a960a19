#include "trial/host.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "mitigations/decode.h"
#include "os/capture/capture.h"
#include "os/hardware/cpus.h"
#include "text/strings.h"
#include "text/units.h"
#include "trial/loader.h"

namespace mitibench::trial {
namespace {

std::string text_of(const char* text) {
  return text == nullptr ? "" : std::string(std::string_view(text).substr(0, 1000));
}

/// Throws Refusal unless the partner answers well, from the same per-process state as ours.
/// Returns its warnings.
std::vector<model::Warning> await_partner(os::Child& partner, os::Deadline deadline) {
  const auto line = partner.receive(deadline);
  if (!line) {
    const auto end = partner.wait(os::Deadline::clock::now() + std::chrono::seconds(1));
    throw model::Refusal{
        model::Status::failed,
        "a partner process " + (end == "" ? "exited early" : end.value_or("did not end"))};
  }
  const Reply reply = decode_reply(*line);
  const model::Trial& answer = reply.trial;
  if (answer.status != model::Status::ok)
    throw model::Refusal{answer.status, "in a partner: " + answer.reason};
  const model::Strings own = os::capture_task();
  if (const auto domain = own.find("task.security_domain");
      domain != own.end() && std::ranges::count(answer.task, *domain) > 0) {
    throw model::Refusal{model::Status::skipped,
                         "Windows put the partner in the worker's own security domain, so no "
                         "predictor flush would be measured"};
  }
  if (mitigations::case_tag("", answer.task) != mitigations::case_tag("", own)) {
    throw model::Refusal{model::Status::failed,
                         "a partner's per-process mitigations differ from the worker's"};
  }
  return reply.warnings;
}

}  // namespace

/// The C functions in the table. None lets an exception into the plugin.
struct Host::Services {
  static Host& self(const mitibench_host* table) { return *static_cast<Host*>(table->context); }

  static bool is_in(const mitibench_host* table, std::string_view step, const char* service) {
    if (self(table).step_ == step) return true;
    self(table).misuse_ = fmt::format("called {}(), which only {}() may", service, step);
    return false;
  }

  static std::string name_of(const mitibench_host* table, const char* text) {
    std::string name = text_of(text);
    if (!is_plugin_name(name))
      self(table).misuse_ = fmt::format("gave the name '{}', which {}", name, kNameRule);
    return name;
  }

  static const model::Value* param(const mitibench_host* table, const char* name) {
    const model::Params& params = self(table).request_.params;
    const auto found = params.find(text_of(name));
    return found == params.end() ? nullptr : &found->second;
  }

  static std::int64_t get_number(const mitibench_host* table, const char* name) {
    if (const auto* number = std::get_if<std::int64_t>(param(table, name))) return *number;
    self(table).misuse_ =
        fmt::format("asked for '{}', which is not one of its numeric parameters", text_of(name));
    return 0;
  }

  static const char* get_text(const mitibench_host* table, const char* name, std::uint32_t index) {
    const model::Value* value = param(table, name);
    if (const auto* text = std::get_if<std::string>(value)) {
      return index == 0 ? text->c_str() : nullptr;
    }
    if (const auto* list = std::get_if<std::vector<std::string>>(value)) {
      return index < list->size() ? (*list)[index].c_str() : nullptr;
    }
    self(table).misuse_ =
        fmt::format("asked for '{}', which is not one of its text parameters", text_of(name));
    return index == 0 ? "" : nullptr;
  }

  static mitibench_status refuse(const mitibench_host* table, mitibench_status status,
                                 const char* reason) {
    self(table).reason_ = text_of(reason);
    return status;
  }

  static void warn(const mitibench_host* table, const char* code, const char* message,
                   const char* remedy) {
    model::add_once(self(table).warnings,
                    {name_of(table, code), text_of(message), text_of(remedy)});
  }

  static void settle(const mitibench_host* table, const char* name, const char* value) {
    if (is_in(table, "plan", "settle")) self(table).settled[text_of(name)] = text_of(value);
  }

  static void count(const mitibench_host* table, const char* name, double amount) {
    if (!std::isfinite(amount)) self(table).misuse_ = "counted an amount that is not finite";
    if (text_of(name) == model::kCpuCounter || text_of(name) == model::kUserCounter)
      self(table).misuse_ = fmt::format("counted {}, which is the host's own", name);
    if (is_in(table, "report", "count")) self(table).counters[name_of(table, name)] += amount;
  }

  static void observe(const mitibench_host* table, const char* name, std::uint64_t duration_ns,
                      std::uint64_t samples) {
    if (is_in(table, "report", "observe"))
      self(table).histograms[name_of(table, name)].add(duration_ns, samples);
  }

  static void declare_unit(const mitibench_host* table, const char* unit) {
    if (is_in(table, "plan", "declare_unit")) self(table).unit = text_of(unit);
  }

  /// The amount, if the service may be called now and it is above 0.
  static std::optional<double> reported(const mitibench_host* table, const char* service,
                                        double amount) {
    if (!is_in(table, "report", service)) return std::nullopt;
    if (table->thread_index == 0 && amount >= 1e-15 && amount <= 1e17) return amount;
    self(table).misuse_ =
        table->thread_index == 0
            ? fmt::format("gave {}() {}, which is no measurement", service, amount)
            : fmt::format("called {}() on a thread other than 0", service);
    return std::nullopt;
  }

  static void set_figure(const mitibench_host* table, double figure) {
    self(table).figure = reported(table, "set_figure", figure);
    if (self(table).request_.unit.empty())
      self(table).misuse_ = "called set_figure(), but plan() did not call declare_unit()";
  }

  static void set_elapsed(const mitibench_host* table, double elapsed_ns) {
    self(table).elapsed_ns = reported(table, "set_elapsed", elapsed_ns);
  }

  static mitibench_status pin_thread(const mitibench_host* table, std::int32_t cpu) {
    if (std::ranges::count(self(table).request_.allowed_cpus, cpu) == 0) return MITIBENCH_FAILED;
    try {
      os::pin_thread(cpu);
      return MITIBENCH_OK;
    } catch (const std::exception&) {
      return MITIBENCH_FAILED;
    }
  }

  static void describe(const mitibench_host* table, const char* name, const char* value) {
    if (is_in(table, "plan", "describe"))
      self(table).details[name_of(table, name)] = text_of(value);
  }

  static mitibench_status start_partner(const mitibench_host* table,
                                        const mitibench_handle* handles, std::uint32_t count) {
    if (!is_in(table, "open", "start_partner")) return MITIBENCH_FAILED;
    try {
      self(table).start_partner({handles, handles + count});
      return MITIBENCH_OK;
    } catch (const model::Refusal& refusal) {
      const bool skipped = refusal.status == model::Status::skipped;
      return refuse(table, skipped ? MITIBENCH_UNSUPPORTED : MITIBENCH_FAILED,
                    refusal.reason.c_str());
    } catch (const std::exception& error) {
      return refuse(table, MITIBENCH_FAILED, error.what());
    }
  }
};

Host::Host(const Request& request, std::size_t thread_index) : request_(request) {
  const bool has_scratch = request.step != Step::partner && !request.handles.empty();
  table_ = {.size = sizeof table_,
            .thread_index = static_cast<std::uint32_t>(thread_index),
            .thread_count = static_cast<std::uint32_t>(request.cpus.size()),
            .context = this,
            .seed = request.seed + thread_index * 0x9E3779B97F4A7C15,
            .scratch_folder = request.scratch_folder.c_str(),
            .scratch = has_scratch ? request.handles.front() : os::kNoHandle,
            .get_number = Services::get_number,
            .get_text = Services::get_text,
            .refuse = Services::refuse,
            .warn = Services::warn,
            .settle = Services::settle,
            .count = Services::count,
            .observe = Services::observe,
            .start_partner = Services::start_partner,
            .timeout_ns = static_cast<std::uint64_t>(request.timeout_ns),
            .declare_unit = Services::declare_unit,
            .set_figure = Services::set_figure,
            .set_elapsed = Services::set_elapsed,
            .cpus = request.allowed_cpus.data(),
            .cpu_count = static_cast<std::uint32_t>(request.allowed_cpus.size()),
            .pin_thread = Services::pin_thread,
            .describe = Services::describe,
            .work_folder = request.work_folder.c_str()};
}

void Host::check(mitibench_status status) {
  const std::string_view step = std::exchange(step_, "run");
  if (!misuse_.empty())
    throw model::Refusal{model::Status::failed, fmt::format("{}() {}", step, misuse_)};
  if (status == MITIBENCH_OK) return;
  if (status == MITIBENCH_TIMED_OUT) {
    throw model::Refusal{
        model::Status::failed,
        fmt::format("timed out after {}: {}", text::format_duration(request_.timeout_ns), reason_),
        true};
  }
  throw model::Refusal{
      status == MITIBENCH_UNSUPPORTED ? model::Status::skipped : model::Status::failed,
      reason_.empty() ? fmt::format("{}() returned {} and gave no reason", step, status) : reason_};
}

void Host::start_partner(const std::vector<os::RawHandle>& handles) {
  auto partner = std::make_unique<os::Child>(os::Child::Role::partner, handles,
                                             os::Renaming{kBenchmarkSettings, kHeldSettings});
  Request request = request_;
  request.step = Step::partner;
  request.cpus = {request_.cpus.at(table_.thread_index)};
  request.seed = table_.seed + partners_.size() + 1;
  request.handles = partner->handles();
  partner->send(encode(request));
  await_partner(*partner, os::Deadline::max());  // the trial's own deadline covers this
  partners_.push_back(std::move(partner));
}

void Host::finish_partners() {
  const auto deadline = os::Deadline::clock::now() + std::chrono::seconds(20);
  for (const auto& partner : partners_) {
    for (const model::Warning& warning : await_partner(*partner, deadline))
      model::add_once(warnings, warning);
  }
  partners_.clear();
}

}  // namespace mitibench::trial
