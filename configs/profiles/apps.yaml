name: apps
description: What six kinds of application lose, in at most 45 seconds.
rounds: 15
trial_time: 30ms
precision: 1%
max_time: 40s
write_budget: 1GiB
variants:
  default: {}
  ssbd: {mitigate: [store_bypass]}
  ibpb: {mitigate: [indirect_branch]}
workloads:
  - app.web
  - {use: app.database, trial_time: 15ms}
  - {use: app.files, trial_time: 30ms}
  - app.build
  - app.script
  - app.compress
