name: redis
description: The CPU time that Redis spends on a request. Needs redis-server.
rounds: 10
precision: 0.3%
trial_time: 50ms
max_time: 1min
variants:
  default: {}
workloads:
  - use: command
    title: Redis
    with:
      server: [redis-server, --bind, 127.0.0.1, --port, 16379, --save, ""]
      ready: [redis-cli, -h, 127.0.0.1, -p, 16379, ping]
      argv: [redis-benchmark, -h, 127.0.0.1, -p, 16379, -t, get, -n, 30000, -q]
      operations: 30000
      measure: server_cpu
      temporary_folder: 1MiB
