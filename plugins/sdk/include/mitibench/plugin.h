/* The mitibench plugin ABI. Plain C99; depends on nothing.
 *
 * A plugin is a shared library that exports mitibench_plugin_entry(). It does the work; the host
 * does the timing, pinning and bookkeeping, in a fresh process for every trial.
 *
 * Rules for everything below:
 * - Text is UTF-8 and ends in NUL. The host copies any text it is given before the call returns.
 * - Tables that the plugin returns stay valid and unchanged while the library is loaded.
 * - No exception or longjmp crosses the boundary, and memory is freed by the side that made it.
 * - Each struct starts with its own size. Later releases only append fields, and zero means
 *   "absent", so a plugin keeps working without being rebuilt. Before it touches a field that a
 *   later release appended to mitibench_host or mitibench_plan, a plugin checks `size`.
 * - Names of workloads, parameters, counters, histograms and warnings are 1 to 64 lower-case
 *   letters, digits, '_' or '.'. The families cpu, syscall, switch, storage, mitigation, memory,
 *   platform and app are mitibench's own.
 */
#ifndef MITIBENCH_PLUGIN_H
#define MITIBENCH_PLUGIN_H

/* NOLINTBEGIN(modernize-*,readability-identifier-naming): this header is C. */
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define MITIBENCH_ABI_VERSION 1

#ifdef _WIN32
#define MITIBENCH_EXPORT __declspec(dllexport)
#else
#define MITIBENCH_EXPORT __attribute__((visibility("default")))
#endif

/* What a step returns. Return anything but OK through host->refuse(), which takes the reason. */
typedef int32_t mitibench_status;
enum {
  MITIBENCH_OK = 0,
  MITIBENCH_UNSUPPORTED = 1, /* this machine cannot do it: the case is skipped */
  MITIBENCH_FAILED = 2,      /* it went wrong: the trial fails */
  MITIBENCH_INVALID = 3,     /* from plan(): the parameters do not go together on any machine */
  MITIBENCH_TIMED_OUT = 4    /* an operation outlasted timeout_ns: the case is not tried again */
};

/* A file descriptor on Linux, a HANDLE on Windows. */
typedef intptr_t mitibench_handle;

enum {
  MITIBENCH_PARAM_INTEGER = 1, /* read with get_number */
  MITIBENCH_PARAM_BYTES = 2,   /* "4KiB" in a profile; get_number gives bytes */
  MITIBENCH_PARAM_THREADS = 3, /* a count or "all"; the host starts that many threads */
  MITIBENCH_PARAM_CHOICE = 4,  /* one of `choices`; read with get_text */
  MITIBENCH_PARAM_TEXT = 5,    /* read with get_text */
  MITIBENCH_PARAM_ARGV = 6,    /* a command that will be executed; get_text gives each word */
  MITIBENCH_PARAM_TARGET = 7,  /* names the --scratch drive that holds the scratch file */
  MITIBENCH_PARAM_LIST = 8,    /* a list of texts that is one value; get_text gives each */
  MITIBENCH_PARAM_DURATION = 9 /* "200us" in a profile; get_number gives nanoseconds */
};

typedef struct mitibench_param {
  uint32_t size; /* sizeof(mitibench_param) */
  uint32_t type; /* MITIBENCH_PARAM_* */
  const char* name;
  const char* help;
  const char* default_value; /* as typed in a profile; NULL if the profile must give it */
  int64_t minimum;           /* inclusive bounds of a number */
  int64_t maximum;
  const char* choices; /* "read|write" */
  /* For a parameter added after the workload was published: the value that describes results
   * measured without it, so that they still match. Otherwise NULL. */
  const char* older_value;
} mitibench_param;

enum {
  /* Something other than the core sets the pace, such as a drive or main memory. So the CPU
   * controls say nothing about this case's drift, and it is not timed in slices. */
  MITIBENCH_PLAN_DEVICE_BOUND = 1,
  /* Leave the thread free to run on every allowed CPU. */
  MITIBENCH_PLAN_UNPINNED = 2,
  /* Other processes do part of the work, so the worker's CPU time is not reported. Starting a
   * partner implies this. */
  MITIBENCH_PLAN_OTHER_PROCESSES = 4,
  /* One operation may take any time, as a whole program does. The workload holds each to the host's
   * timeout_ns itself, and the host makes no estimate of the case's time. */
  MITIBENCH_PLAN_OWN_TIMEOUT = 8,
  /* Those other processes run on this thread's CPU, so the case can still be timed in slices. */
  MITIBENCH_PLAN_SAME_CPU = 16
};

/* Owned and zeroed by the host; filled in by plan(). */
typedef struct mitibench_plan {
  uint32_t size;
  uint32_t flags; /* MITIBENCH_PLAN_*; one that the host does not know fails the case */
  /* Size of the scratch file, or 0 for none. Cases of one workload with the same size, key and
   * target share a file, which is prepared once. With a key other than 0, so do those of the
   * plugin's other workloads. */
  uint64_t scratch_bytes;
  uint64_t scratch_key;
  /* Counted against the profile's write budget. */
  uint64_t bytes_written_per_op;
  /* The least n for which run(n) is the work described, such as enough to fill a queue. */
  uint64_t minimum_ops;

  /* Release 0.1's plan ends here, so check `size` before setting what follows. */

  /* The memory that a trial allocates, over all of its threads. A run that needs more than is free
   * is refused. */
  uint64_t memory_bytes;
  /* If this is not 0, the case is left out of the rounds. After them it runs once, without a pause,
   * for this long: each thread calls run() and report() over and over, and the host records the
   * speed over time. The case's figure is the speed in the last third. */
  uint64_t sustained_ns;

  /* Release 0.2's plan ends here. */

  /* If this is not 0, each trial gets a work_folder, and keeps at most this much in it. What open()
   * writes must be within this too; what run() writes goes in bytes_written_per_op. The case is
   * skipped if the folder cannot be made or there is no room. */
  uint64_t work_folder_bytes;
} mitibench_plan;

/* The host's services. Each thread has a table of its own, valid from open() until close()
 * returns (for plan, prepare and partner: during the call), and for use on that thread only. */
typedef struct mitibench_host mitibench_host;
struct mitibench_host {
  uint32_t size;
  uint32_t thread_index; /* 0 to thread_count - 1 */
  uint32_t thread_count;
  void* context; /* the host's own */
  uint64_t seed; /* differs between trials and between threads */

  /* The folder that holds the scratch file. Look at it; create nothing in it. */
  const char* scratch_folder;
  /* The scratch file; -1 if there is none, and in plan() and partner(). It has no usable name and
   * the host closes it. Reopen it with the flags you need: /proc/self/fd/N on Linux; on Windows
   * ReOpenFile, sharing read, write and delete. It is empty when prepare() gets it. */
  mitibench_handle scratch;

  /* A parameter's value. get_text returns NULL past the last word; index is 0 but for ARGV
   * and LIST. */
  int64_t (*get_number)(const mitibench_host* host, const char* name);
  const char* (*get_text)(const mitibench_host* host, const char* name, uint32_t index);

  /* Records why a step is about to return `status`, and returns it. The reason is stored in
   * results, so keep paths and user names out. What a plugin writes to stdout or stderr is shown
   * when its trial fails, and never stored. */
  mitibench_status (*refuse)(const mitibench_host* host, mitibench_status status,
                             const char* reason);

  /* Marks the case with a caveat that travels with its figure. `code` is a lower_case word. */
  void (*warn)(const mitibench_host* host, const char* code, const char* message,
               const char* remedy);

  /* In plan() only: replaces a CHOICE such as "auto" by the one that will run. */
  void (*settle)(const mitibench_host* host, const char* name, const char* value);

  /* In report() only. Counters are summed over threads and shown as NAME_per_op. Two are special:
   * "io_bytes" gives iops and mb_per_s, and "in_flight_ns", the sum of all requests' latencies,
   * gives achieved_depth. "cpu_ns" and "user_ns" are the host's own. */
  void (*count)(const mitibench_host* host, const char* name, double amount);
  /* In report() only: adds `samples` durations to a histogram, shown as NAME_p50_ns and so on. */
  void (*observe)(const mitibench_host* host, const char* name, uint64_t duration_ns,
                  uint64_t samples);

  /* In open() only: starts a process that calls partner() with copies of `handles`, on this
   * thread's CPU and with the trial's variant verified. Returns once it is about to do so. On
   * failure the reason is already recorded. The caller still owns its own handles. */
  mitibench_status (*start_partner)(const mitibench_host* host, const mitibench_handle* handles,
                                    uint32_t handle_count);

  /* Release 0.1's table ends here, so check `size` before using what follows. */

  /* The profile's `timeout`. */
  uint64_t timeout_ns;
  /* In plan() only: says that the case's figure is the workload's own, and not its time for one
   * operation. The unit is a time such as "ms", or one in which more is better, such as "IOPS",
   * "points" or "MB/s". The host refuses the profile if it cannot tell which way is better. */
  void (*declare_unit)(const mitibench_host* host, const char* unit);
  /* In thread 0's report() only: gives the figure of the last run(), above 0 and in the declared
   * unit. A workload that declared a unit must call it every time. */
  void (*set_figure)(const mitibench_host* host, double figure);
  /* In thread 0's report() only: gives the time that the last run() spent on its operations, if it
   * also did work that is not to be timed. Such a workload is not sliced. */
  void (*set_elapsed)(const mitibench_host* host, double elapsed_ns);

  /* The CPUs that the run may use, in the order in which the host gives them to threads: thread i
   * is on cpus[i % cpu_count] unless the case is unpinned. The fastest kind of core comes first,
   * and SMT siblings last. On Windows a CPU is 64 times its group plus its number there. */
  const int32_t* cpus;
  uint32_t cpu_count;
  /* Keeps the calling thread on one of those CPUs. Unlike the other services, it is for threads
   * that the workload started itself. Returns OK or FAILED, and records no reason. */
  mitibench_status (*pin_thread)(const mitibench_host* host, int32_t cpu);
  /* In plan() only: records a fact that helps to read the case's figure, such as the cache that its
   * data fits in. It is shown and stored, but it is no part of the case's identity. The name
   * "title" gives what people call the case, unless the profile has a title for it. */
  void (*describe)(const mitibench_host* host, const char* name, const char* value);

  /* Release 0.2's table ends here. */

  /* An empty folder on the scratch drive, if the plan asked for one, and otherwise "". The trial's
   * threads and partners share it. The host removes it, with all that it holds, however the trial
   * or the run ends. */
  const char* work_folder;
};

typedef struct mitibench_workload {
  uint32_t size; /* sizeof(mitibench_workload) */
  /* From 1. Raise it whenever the work changes: revisions are never compared with each other. */
  uint32_t revision;
  const char* name;      /* "family.name", in lower case */
  const char* operation; /* what one operation is */
  const mitibench_param* params;
  uint32_t param_count;

  /* Optional. Before the run, in a process of its own; no side effects. */
  mitibench_status (*plan)(const mitibench_host* host, mitibench_plan* plan);
  /* Optional. Once per scratch file, in a process of its own: writes scratch_bytes to it. */
  mitibench_status (*prepare)(const mitibench_host* host);

  /* Optional. Untimed, once on each of the trial's threads, which is already pinned. *state starts
   * as NULL and is passed to the steps below, on the same thread. */
  mitibench_status (*open)(const mitibench_host* host, void** state);
  /* Timed. Completes exactly n operations (n >= 1) and leaves none in flight. Keep the hot loop in
   * here. It may be called many times with a small n: for warm-up and calibration, and because
   * work on one CPU is timed in slices of 0.08 to 4 ms. A workload is not sliced if each call has a
   * cost of its own, or if short calls take another time for an operation than a long one. */
  mitibench_status (*run)(void* state, uint64_t n);
  /* Optional. Untimed, after every successful run(): checks that run's work and emits its counters
   * and histograms, then starts them afresh. It follows every slice too, and a workload is not
   * sliced if this takes about as long as a slice. */
  mitibench_status (*report)(const mitibench_host* host, void* state);
  /* Optional. Called if open() succeeded. It must make any partners return. */
  void (*close)(void* state);

  /* Optional. The body of a partner process; anything but OK fails the trial. */
  mitibench_status (*partner)(const mitibench_host* host, const mitibench_handle* handles,
                              uint32_t handle_count);
} mitibench_workload;

typedef struct mitibench_plugin {
  uint32_t abi_version; /* MITIBENCH_ABI_VERSION */
  uint32_t size;        /* sizeof(mitibench_plugin) */
  const mitibench_workload* workloads;
  uint32_t workload_count;
  uint32_t reserved; /* 0. Without it, `size` could not tell an appended field from padding. */
} mitibench_plugin;

/* The one function that a plugin exports. */
MITIBENCH_EXPORT const mitibench_plugin* mitibench_plugin_entry(void);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*,readability-identifier-naming) */

#endif
