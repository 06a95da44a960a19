// The mitibench plugin ABI for C++17. Header-only; needs only plugin.h, which has the contracts.
//
// A workload is a class. Each thread of a trial gets an object of its own:
//
//   class Sum {
//    public:
//     explicit Sum(const sdk::Host& host) : step_(host.number("step")) {}
//     void run(std::uint64_t n) { while (n-- > 0) total_ = total_ + step_; }
//
//    private:
//     std::int64_t step_;
//     volatile std::int64_t total_ = 0;
//   };
//
//   MITIBENCH_PLUGIN(sdk::workload<Sum>("example.sum", 1, "one addition",
//                                       {sdk::param::integer("step", "what to add", "1", 1, 9)}))
//
// Only run() is required. The other members are found by name, so they must be public and not
// overloaded; one with the wrong signature does not compile.
//
//   W(const Host&) or W()                 open: untimed
//   void run(std::uint64_t n)             timed: exactly n operations
//   void report(const Host&)              untimed, after each run(): checks it, emits counters
//   ~W()                                  close: must make any partners return
//   static void plan(const Host&, Plan&)
//   static void prepare(const Host&)
//   static void partner(const Host&, const std::vector<Handle>&)
//
// Throw Unsupported to skip the case, std::invalid_argument from plan() to refuse the profile, and
// anything else to fail the trial. what() is the reason. It is stored in results, so keep paths and
// user names out of it.
#ifndef MITIBENCH_PLUGIN_HPP
#define MITIBENCH_PLUGIN_HPP

#include <cstddef>
#include <cstdint>
#include <exception>
#include <initializer_list>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "plugin.h"

namespace mitibench::sdk {

using Handle = mitibench_handle;
using Param = mitibench_param;
using Plan = mitibench_plan;

/// This machine cannot do the work, so the case is skipped.
class Unsupported : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// An operation outlasted Host::timeout_ns(). what() says what did not happen in time.
class TimedOut : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

namespace detail {

/// Unwinds a step whose reason the host has already recorded.
struct Refused {
  mitibench_status status;
};

}  // namespace detail

/// The host's services, for the thread that was given them. A workload may keep a copy.
class Host {
 public:
  explicit Host(const mitibench_host* table) : table_(table) {}

  std::uint32_t thread_index() const { return table_->thread_index; }
  std::uint32_t thread_count() const { return table_->thread_count; }
  /// Differs between trials and between threads.
  std::uint64_t seed() const { return table_->seed; }

  /// The folder that holds the scratch file. Look at it; create nothing in it.
  std::string scratch_folder() const { return or_empty(table_->scratch_folder); }
  /// From prepare() on, the scratch file, or -1. Reopen it; do not close it.
  Handle scratch() const { return table_->scratch; }

  /// An integer, bytes, duration or threads parameter. For threads, "all" is already a count.
  std::int64_t number(const char* name) const { return table_->get_number(table_, name); }
  /// A choice, text or target parameter.
  std::string text(const char* name) const { return or_empty(table_->get_text(table_, name, 0)); }
  /// An argv or list parameter.
  std::vector<std::string> words(const char* name) const {
    std::vector<std::string> result;
    for (std::uint32_t i = 0; const char* word = table_->get_text(table_, name, i); ++i) {
      result.emplace_back(word);
    }
    return result;
  }

  /// Marks the case with a caveat that travels with its figure. `code` is a lower_case word.
  void warn(const char* code, const std::string& message, const std::string& remedy) const {
    table_->warn(table_, code, message.c_str(), remedy.c_str());
  }

  /// In plan(): replaces a choice such as "auto" by the one that will run.
  void settle(const char* name, const std::string& value) const {
    table_->settle(table_, name, value.c_str());
  }

  /// In report(): adds to a counter, which is summed over threads and shown as NAME_per_op.
  void count(const char* name, double amount) const { table_->count(table_, name, amount); }
  /// In report(): adds durations to a histogram, shown as NAME_p50_ns and so on.
  void observe(const char* name, std::uint64_t duration_ns, std::uint64_t samples = 1) const {
    table_->observe(table_, name, duration_ns, samples);
  }

  /// In the constructor: starts a process on this thread's CPU that calls partner() with copies
  /// of `handles`. If that fails it throws; let the exception leave the constructor.
  void start_partner(const std::vector<Handle>& handles) const {
    const mitibench_status status =
        table_->start_partner(table_, handles.data(), static_cast<std::uint32_t>(handles.size()));
    if (status != MITIBENCH_OK) throw detail::Refused{status};
  }

  /// The profile's `timeout`, for a workload whose plan has MITIBENCH_PLAN_OWN_TIMEOUT.
  std::uint64_t timeout_ns() const { return grown_table().timeout_ns; }
  /// In plan(): says that the case's figure is the workload's own, in a unit such as "ms" or
  /// "IOPS".
  void declare_unit(const std::string& unit) const {
    grown_table().declare_unit(table_, unit.c_str());
  }
  /// In thread 0's report(): gives the last run()'s figure, in the declared unit.
  void set_figure(double figure) const { grown_table().set_figure(table_, figure); }
  /// In thread 0's report(): gives the time that the last run() spent on its operations alone.
  void set_elapsed(double elapsed_ns) const { grown_table().set_elapsed(table_, elapsed_ns); }

  /// The CPUs that the run may use. Thread i is on the i-th, starting again if there are too few.
  std::vector<int> cpus() const {
    return {grown_table().cpus, grown_table().cpus + grown_table().cpu_count};
  }
  /// Keeps the calling thread, which the workload started itself, on one of cpus().
  void pin_thread(int cpu) const {
    if (grown_table().pin_thread(table_, cpu) != MITIBENCH_OK)
      throw std::runtime_error("cannot keep a thread on CPU " + std::to_string(cpu));
  }
  /// In plan(): records a fact about the case that is shown and stored, but is not its identity.
  void describe(const char* name, const std::string& value) const {
    grown_table().describe(table_, name, value.c_str());
  }

  /// From the constructor on, the trial's own folder, if the plan has work_folder_bytes.
  std::string work_folder() const {
    std::string folder = or_empty(grown_table(offsetof(mitibench_host, work_folder)).work_folder);
    if (folder.empty()) throw std::runtime_error("the plan did not ask for a work folder");
    return folder;
  }

 private:
  /// The table, if it has the field at that offset, which earlier releases lacked.
  const mitibench_host& grown_table(std::size_t offset = offsetof(mitibench_host, describe)) const {
    if (table_->size <= offset) throw std::runtime_error("this workload needs a newer mitibench");
    return *table_;
  }

  static std::string or_empty(const char* text) { return text != nullptr ? text : ""; }

  const mitibench_host* table_;
};

/// Parameters. Pass string literals, since the text is not copied. A default is written as in a
/// profile, or is nullptr if the profile must give the value. Bounds are inclusive.
namespace param {

constexpr Param integer(const char* name, const char* help, const char* default_value,
                        std::int64_t minimum, std::int64_t maximum) {
  Param result{};
  result.size = sizeof(Param);
  result.type = MITIBENCH_PARAM_INTEGER;
  result.name = name;
  result.help = help;
  result.default_value = default_value;
  result.minimum = minimum;
  result.maximum = maximum;
  return result;
}

/// A size, such as "4KiB".
constexpr Param bytes(const char* name, const char* help, const char* default_value,
                      std::int64_t minimum, std::int64_t maximum) {
  Param result = integer(name, help, default_value, minimum, maximum);
  result.type = MITIBENCH_PARAM_BYTES;
  return result;
}

/// A time, such as "200us". The bounds, and Host::number(), are in nanoseconds.
constexpr Param duration(const char* name, const char* help, const char* default_value,
                         std::int64_t minimum, std::int64_t maximum) {
  Param result = integer(name, help, default_value, minimum, maximum);
  result.type = MITIBENCH_PARAM_DURATION;
  return result;
}

/// `threads`: a count or "all". The host starts them, each with its own workload object.
constexpr Param threads(const char* default_value = "1") {
  Param result = integer("threads", "threads that do the work at once", default_value, 1, 4096);
  result.type = MITIBENCH_PARAM_THREADS;
  return result;
}

constexpr Param text(const char* name, const char* help, const char* default_value) {
  Param result = integer(name, help, default_value, 0, 0);
  result.type = MITIBENCH_PARAM_TEXT;
  return result;
}

/// One of `choices`, written "read|write".
constexpr Param choice(const char* name, const char* help, const char* default_value,
                       const char* choices) {
  Param result = text(name, help, default_value);
  result.type = MITIBENCH_PARAM_CHOICE;
  result.choices = choices;
  return result;
}

/// A command that the workload will execute. The profile must give it.
constexpr Param argv(const char* name, const char* help) {
  Param result = text(name, help, nullptr);
  result.type = MITIBENCH_PARAM_ARGV;
  return result;
}

/// A list of texts that is one value, and not several cases. It is empty unless it is given.
constexpr Param list(const char* name, const char* help) {
  Param result = text(name, help, "");
  result.type = MITIBENCH_PARAM_LIST;
  return result;
}

/// `target`: names the --scratch drive that holds the scratch file.
constexpr Param target() {
  Param result = text("target", "the --scratch drive to use", "default");
  result.type = MITIBENCH_PARAM_TARGET;
  return result;
}

/// Marks a parameter as added after the workload was published. `older_value` describes results
/// measured without it, so that they still match.
constexpr Param added_later(Param added, const char* older_value) {
  added.older_value = older_value;
  return added;
}

}  // namespace param

/// What workload() makes and MITIBENCH_PLUGIN takes.
struct Workload {
  mitibench_workload table;
  std::vector<Param> params;
};

namespace detail {

template <template <class> class Member, class W, class = void>
struct Has : std::false_type {};
template <template <class> class Member, class W>
struct Has<Member, W, std::void_t<Member<W>>> : std::true_type {};

template <class W>
using PlanMember = decltype(&W::plan);
template <class W>
using PrepareMember = decltype(&W::prepare);
template <class W>
using ReportMember = decltype(&W::report);
template <class W>
using PartnerMember = decltype(&W::partner);

/// Runs a step and turns whatever it throws into a status, so that nothing crosses the boundary.
template <class Step>
mitibench_status guarded(const mitibench_host* host, const Step& step) noexcept {
  try {
    step();
    return MITIBENCH_OK;
  } catch (const Refused& refused) {
    return refused.status;
  } catch (const Unsupported& error) {
    return host->refuse(host, MITIBENCH_UNSUPPORTED, error.what());
  } catch (const TimedOut& error) {
    return host->refuse(host, MITIBENCH_TIMED_OUT, error.what());
  } catch (const std::invalid_argument& error) {
    return host->refuse(host, MITIBENCH_INVALID, error.what());
  } catch (const std::bad_alloc&) {
    return host->refuse(host, MITIBENCH_FAILED, "out of memory");
  } catch (const std::exception& error) {
    return host->refuse(host, MITIBENCH_FAILED, error.what());
  } catch (...) {
    return host->refuse(host, MITIBENCH_FAILED, "the plugin threw an exception of unknown type");
  }
}

/// One thread's state, and the C steps that lead to the members of W.
template <class W>
class Adapter {
 public:
  static mitibench_status plan(const mitibench_host* host, Plan* result) noexcept {
    return guarded(host, [&] { W::plan(Host(host), *result); });
  }
  static mitibench_status prepare(const mitibench_host* host) noexcept {
    return guarded(host, [&] { W::prepare(Host(host)); });
  }
  static mitibench_status open(const mitibench_host* host, void** state) noexcept {
    // NOLINTNEXTLINE(bugprone-unhandled-exception-at-new): guarded() is the handler
    return guarded(host, [&] { *state = new Adapter(host); });
  }
  static mitibench_status run(void* state, std::uint64_t n) noexcept {
    auto& self = *static_cast<Adapter*>(state);
    return guarded(self.table_, [&] { self.work_.run(n); });
  }
  static mitibench_status report(const mitibench_host* host, void* state) noexcept {
    return guarded(host, [&] { static_cast<Adapter*>(state)->work_.report(Host(host)); });
  }
  static void close(void* state) noexcept { delete static_cast<Adapter*>(state); }
  static mitibench_status partner(const mitibench_host* host, const Handle* handles,
                                  std::uint32_t count) noexcept {
    return guarded(host,
                   [&] { W::partner(Host(host), std::vector<Handle>(handles, handles + count)); });
  }

 private:
  explicit Adapter(const mitibench_host* table) : table_(table), host_(table), work_(make(host_)) {}

  static W make([[maybe_unused]] const Host& host) {
    if constexpr (std::is_constructible_v<W, const Host&>) {
      return W(host);
    } else {
      return W();
    }
  }

  const mitibench_host* table_;  // run() is given only the state
  Host host_;                    // outlives work_, which may keep a reference to it
  W work_;
};

/// Owns the tables that the entry point returns.
class Plugin {
 public:
  Plugin(std::initializer_list<Workload> workloads) : workloads_(workloads) {
    for (Workload& each : workloads_) {
      each.table.params = each.params.data();
      each.table.param_count = static_cast<std::uint32_t>(each.params.size());
      tables_.push_back(each.table);
    }
    table_.abi_version = MITIBENCH_ABI_VERSION;
    table_.size = sizeof table_;
    table_.workloads = tables_.data();
    table_.workload_count = static_cast<std::uint32_t>(tables_.size());
  }
  Plugin(const Plugin&) = delete;
  Plugin& operator=(const Plugin&) = delete;

  const mitibench_plugin* table() const { return &table_; }

 private:
  std::vector<Workload> workloads_;
  std::vector<mitibench_workload> tables_;
  mitibench_plugin table_{};
};

}  // namespace detail

/// Offers the class W as `name` ("family.name"). `operation` says what one operation is; both are
/// string literals. `revision` starts at 1: raise it whenever the work changes.
template <class W>
Workload workload(const char* name, std::uint32_t revision, const char* operation,
                  std::vector<Param> params = {}) {
  using Steps = detail::Adapter<W>;
  mitibench_workload table{};
  table.size = sizeof table;
  table.revision = revision;
  table.name = name;
  table.operation = operation;
  table.open = Steps::open;
  table.run = Steps::run;
  table.close = Steps::close;
  if constexpr (detail::Has<detail::PlanMember, W>::value) table.plan = Steps::plan;
  if constexpr (detail::Has<detail::PrepareMember, W>::value) table.prepare = Steps::prepare;
  if constexpr (detail::Has<detail::ReportMember, W>::value) table.report = Steps::report;
  if constexpr (detail::Has<detail::PartnerMember, W>::value) table.partner = Steps::partner;
  return {table, std::move(params)};
}

}  // namespace mitibench::sdk

/// Defines the plugin's entry point from one or more workload() calls. Use it once, outside any
/// namespace.
#define MITIBENCH_PLUGIN(...)                                                    \
  extern "C" MITIBENCH_EXPORT const mitibench_plugin* mitibench_plugin_entry() { \
    try {                                                                        \
      static const ::mitibench::sdk::detail::Plugin offered{__VA_ARGS__};        \
      return offered.table();                                                    \
    } catch (...) {                                                              \
      return nullptr;                                                            \
    }                                                                            \
  }

#endif
