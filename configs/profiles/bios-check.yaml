name: bios-check
description: A short look at what a BIOS update changes. Its campaign makes three runs before and three after.
rounds: 12
trial_time: 20ms
precision: 1%
max_time: 42s
write_budget: 640MiB
workloads:
  - {use: app.web, trial_time: 30ms}
  - {use: app.database, trial_time: 15ms}
  - {use: app.files, trial_time: 30ms}
  - {use: app.build, trial_time: 30ms}
  - {use: app.script, trial_time: 30ms}
  - {use: app.compress, trial_time: 30ms}
  - cpu.clock
  - cpu.integer
  - {use: cpu.integer, with: {threads: all}, precision: 5%}
  - cpu.indirect
  - cpu.store_load
  - cpu.gather
  - syscall.null
  - syscall.storm
  - switch.thread
  - switch.process
  - {use: memory.latency, with: {size: 256MiB}, precision: 5%}
  # An update can turn AVX-512 off, and a case that used it could then not be compared.
  - use: memory.bandwidth
    with: {op: read, size: 256MiB, threads: all, instructions: no_avx512}
    precision: 5%
  - use: storage.random
    with: {queue_depth: [1, 32], file_size: 256MiB}
    trial_time: 100ms
    precision: 10%  # A drive's speed drifts by more than further trials could resolve.
  - {use: cpu.sustained, with: {duration: 10s, instructions: no_avx512}}
