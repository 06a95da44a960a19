name: postgresql
description: The CPU time that PostgreSQL spends on a query. Needs postgresql.
rounds: 10
precision: 0.3%
trial_time: 50ms
max_time: 1min
write_budget: 16GiB
variants:
  default: {}
workloads:
  - use: command
    title: PostgreSQL
    with:
      # Each trial makes a database with a random password, since other users can reach loopback.
      # PostgreSQL refuses to run as root, so root gives itself another name in a user namespace.
      server:
        - sh
        - -ec
        - |
          umask 077
          od -An -N16 -tx1 /dev/urandom | tr -d ' ' >word
          echo "*:*:*:*:$(cat word)" >login
          for folder in /usr/lib/postgresql/*/bin; do PATH=$folder:$PATH; done
          as=
          [ "$(id -u)" != 0 ] || as="unshare --user --map-user=nobody"
          $as initdb --no-sync --no-locale --auth=scram-sha-256 --pwfile=word -U mitibench data
          exec $as postgres -D data -h 127.0.0.1 -k "" -c fsync=off -c autovacuum=off \
            -c dynamic_shared_memory_type=mmap
      ready: [pg_isready]
      setup: [pgbench, --initialize, --quiet]
      argv: [pgbench, --select-only, --no-vacuum, --client=4, --transactions=7500]
      env: [PGHOST=127.0.0.1, PGPORT=15432, PGUSER=mitibench, PGDATABASE=postgres, PGPASSFILE=login]
      operations: 30000
      measure: server_cpu
      temporary_folder: 128MiB
