name: quick
description: A first look at two applications, CPU work, system calls, context switches and storage, in at most 20 seconds.
# Each process has a speed of its own, so many short trials say more than a few long ones.
rounds: 15
trial_time: 30ms
precision: 1%
max_time: 15s
prices: true
variants:
  default: {}
  ssbd: {mitigate: [store_bypass]}
  ibpb: {mitigate: [indirect_branch]}
workloads:
  - {use: app.web, trial_time: 20ms}
  - {use: app.database, trial_time: 10ms}
  - {use: cpu.clock, trial_time: 10ms}
  - {use: cpu.integer, trial_time: 10ms}
  - {use: cpu.branch, trial_time: 10ms}
  - {use: cpu.store_load, trial_time: 10ms}
  - {use: syscall.null, trial_time: 10ms}
  - {use: syscall.storm, trial_time: 10ms}
  - {use: switch.thread, trial_time: 20ms}
  - {use: switch.process, trial_time: 20ms}
  - use: storage.random
    with: {queue_depth: [1, 32], file_size: 256MiB}
    variants: [default]
    precision: 10%  # A drive's speed drifts by more than further trials could resolve.
