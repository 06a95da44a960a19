name: firmware
description: The one to run before a firmware update. All of standard, and much more, in five minutes.
rounds: 10
trial_time: 100ms
precision: 1%
max_time: 5min
write_budget: 6656MiB
prices: true
variants:
  default: {}
  ssbd: {mitigate: [store_bypass]}
  ibpb: {mitigate: [indirect_branch]}
workloads:
  # What applications lose.
  - {use: app.web, trial_time: 30ms}
  - {use: app.database, trial_time: 15ms}
  - {use: app.files, trial_time: 30ms}
  - {use: app.build, trial_time: 30ms}
  - {use: app.script, trial_time: 30ms}
  - {use: app.compress, trial_time: 30ms}

  # The cases of standard, so that runs of the two profiles can be compared.
  - use: cpu.integer
    with: {threads: [1, all]}
  - cpu.float
  - cpu.indirect
  - use: cpu.branch
    with: {pattern: [predictable, random]}
  - cpu.store_load
  - syscall.null
  - use: syscall.storm
    with: {threads: [1, all]}
  - switch.thread
  - switch.process
  - use: storage.random
    with: {queue_depth: [1, 32]}
    variants: [default]
    trial_time: 500ms
    precision: 10%  # A drive's speed drifts by more than further trials could resolve.

  # What microcode changes.
  - {use: cpu.vector, with: {threads: [1, all]}, variants: [default]}
  - {use: cpu.gather, variants: [default]}
  - {use: cpu.rdrand, variants: [default]}
  - {use: syscall.storm, with: {working_set: 1MiB}, variants: [default]}

  # What memory settings and idle states change. Further trials of these cost much and add little.
  - use: memory.latency
    with: {size: [16KiB, 4MiB, 1GiB]}
    variants: [default]
    precision: 5%
  # An update can turn AVX-512 off, and a case that used it could then not be compared.
  - use: memory.bandwidth
    with: {op: [read, write, zero, copy], size: 1GiB, threads: all, instructions: no_avx512}
    variants: [default]
    precision: 5%
  - use: memory.bandwidth
    with: {op: read, size: 1GiB, instructions: no_avx512}
    variants: [default]
    precision: 5%
  - {use: memory.core_to_core, with: {pair: [near, far]}, variants: [default], precision: 5%}
  - {use: switch.wake, variants: [default], precision: 10%}
  - {use: platform.stall, variants: [default], trial_time: 2s, precision: 10%}

  # What a drive's firmware or driver changes.
  - {use: storage.sequential, with: {queue_depth: 8}, variants: [default], precision: 10%}
  - {use: storage.sequential, with: {op: write, queue_depth: 2}, variants: [default]}
  - {use: storage.random, with: {op: write, queue_depth: [1, 32]}, variants: [default]}

  # What power limits and cooling change.
  - {use: cpu.sustained, with: {duration: 90s, instructions: no_avx512}, variants: [default]}
