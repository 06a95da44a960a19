name: nginx
description: The CPU time that nginx spends on a request. Needs nginx and apache2-utils.
rounds: 10
precision: 0.3%
trial_time: 50ms
max_time: 1min
variants:
  default: {}
workloads:
  - use: command
    title: nginx
    with:
      server:
        - sh
        - -ec
        - |
          cat >nginx.conf <<END
          daemon off;
          pid nginx.pid;
          events {}
          http {
            access_log off;
            keepalive_requests 1000000;
            client_body_temp_path body;
            fastcgi_temp_path fastcgi;
            proxy_temp_path proxy;
            scgi_temp_path scgi;
            uwsgi_temp_path uwsgi;
            server { listen 127.0.0.1:18080; return 200 "Hello"; }
          }
          END
          PATH=$PATH:/usr/sbin exec nginx -p . -c nginx.conf -e stderr
      ready: [ab, -n, 1, "http://127.0.0.1:18080/"]
      argv: [ab, -q, -k, -c, 32, -n, 40000, "http://127.0.0.1:18080/"]
      operations: 40000
      measure: server_cpu
      temporary_folder: 1MiB
