#!/bin/sh
# Makes, in the working folder, what the real programs work on. $1 scales the amount of work.
set -eu

page=$(seq 1000 1204)
mkdir site
echo "$page" >site/index.html
cat >nginx.conf <<END
daemon off; master_process off; pid nginx.pid; error_log stderr;
events {}
http {
  access_log off; keepalive_requests 1000000;
  client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .; uwsgi_temp_path .; scgi_temp_path .;
  server { listen 127.0.0.1:7780; root site; }
}
END

sqlite3 history.db >/dev/null "PRAGMA journal_mode = WAL; CREATE TABLE pages(id INTEGER PRIMARY KEY, visits, title);
  INSERT INTO pages SELECT value, 100000, hex(randomblob(50)) FROM generate_series(0, 999)"
{
  echo "PRAGMA synchronous = OFF;"
  for step in $(seq $((150 * $1))); do
    echo "UPDATE pages SET visits = visits + 1 WHERE id = $((step * 389 % 1000)) RETURNING title;"
  done
} >visits.sql

git init --quiet --initial-branch=empty project
git -C project config user.name nobody
git -C project config user.email ''
git -C project config maintenance.auto false
git -C project commit --quiet --allow-empty --message empty
git -C project checkout --quiet -b full
for folder in $(seq $((15 * $1))); do
  mkdir "project/$folder"
  for file in 1 2 3 4; do echo "$folder $file $page $page" >"project/$folder/$file"; done
done
git -C project add .
git -C project commit --quiet --message full
git -C project repack --quiet -ad

mkdir build
for target in $(seq $((6 * $1))); do echo "$page" >"build/$target.in"; done
# shellcheck disable=SC2016  # make expands these
printf 'all: $(patsubst %%.in,%%.out,$(wildcard *.in))\n%%.out: %%.in\n\t@/usr/bin/cp $< $@\n' >build/Makefile
