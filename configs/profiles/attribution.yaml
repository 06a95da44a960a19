name: attribution
description: The applications, the cases of standard, and those that the mitigations in microcode slow down.
rounds: 10
trial_time: 100ms
precision: 1%
max_time: 150s
prices: true
variants:
  default: {}
  ssbd: {mitigate: [store_bypass]}
  ibpb: {mitigate: [indirect_branch]}
workloads:
  - {use: app.web, trial_time: 30ms}
  - {use: app.database, trial_time: 15ms}
  - {use: app.files, trial_time: 30ms}
  - {use: app.build, trial_time: 30ms}
  - {use: app.script, trial_time: 30ms}
  - {use: app.compress, trial_time: 30ms}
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
  - {use: cpu.gather, variants: [default]}  # for Downfall
  - {use: cpu.rdrand, variants: [default]}  # for SRBDS
  - {use: syscall.storm, with: {working_set: 1MiB}, variants: [default]}  # for page-table isolation
  - {use: syscall.storm, with: {call: unshared_mix, threads: all}, variants: [default]}  # for large servers
