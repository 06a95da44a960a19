#!/usr/bin/env bash
# Unpacks the libraries of the application workloads in build/app-sources, unless they are there.
# CMake runs this. A result is only comparable with one from the same code, so these never change.
set -euo pipefail
# shellcheck source=scripts/lib/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/lib/common.sh"

sources=$root/build/app-sources
work=$sources.partial
read -ra mirrors <<<"${DEBIAN_MIRROR:-http://deb.debian.org/debian http://archive.debian.org/debian}"

# fetch FOLDER PATH SHA256: unpacks that file of Debian's pool in the folder.
fetch() {
  local file=$work/${2##*/} mirror
  for mirror in "${mirrors[@]}"; do
    ! curl --fail --silent --show-error --location --retry 3 -o "$file" "$mirror/pool/main/$2" || break
  done
  [[ -f $file ]] || die "cannot download ${2##*/}; check the network, or set DEBIAN_MIRROR"
  sha256sum --check --status <<<"$3  $file" || die "${2##*/} is not the file that was expected"
  mkdir "$work/$1"
  if [[ $file == *.deb ]]; then
    ar p "$file" data.tar.xz | tar -xJ -C "$work/$1" --strip-components=3 ./usr/include
  else
    tar -xf "$file" -C "$work/$1" --strip-components=1 --no-same-owner
  fi
  rm "$file"
}

(($# == 0)) || usage scripts/app-sources.sh
mkdir -p "$root/build"
exec 9>"$sources.lock"
flock 9
[[ ! -d $sources ]] || exit 0
for program in curl make tclsh xz; do
  command -v $program >/dev/null || die "$program is not installed; run scripts/build.sh"
done

rm -rf "$work"
mkdir -p "$work/notices" "$work/sqlite"
fetch boost b/boost1.74/libboost1.74-dev_1.74.0+ds1-21_amd64.deb \
  ba14fe04d7f138f874bd3ab3a20c4fd1e9f654e271449b8f3e48d20f942dbb93
fetch lua l/lua5.4/lua5.4_5.4.4.orig.tar.gz \
  164c7849653b80ae67bec4b7473b884bf5cc8d2dca05653475ec2ed27b9ebf61
fetch sqlite-tree s/sqlite3/sqlite3_3.40.1.orig.tar.xz \
  aaa776260ab4dc976db34aa7891819484c8676b5b2783123ebc6301e2ca5d655
fetch zstd libz/libzstd/libzstd_1.5.4+dfsg2.orig.tar.xz \
  8cf4bbb65e77ec348d052c8d6230eba66d435bddf64c8b5be2fcb16880c19953

cd "$work"
# SQLite is built from one file, which its own tools put together.
quietly make -C sqlite-tree -f Makefile.linux-gcc TOP=. BCC=cc sqlite3.c
mv sqlite-tree/sqlite3.[ch] sqlite
sed -n '/^\*\* The author disclaims/,/^\*\*\*/{p;/^\*\*\*/q}' sqlite/sqlite3.h >notices/sqlite.txt
sed -n '/^\* Copyright/,/^\*\*\*/p' lua/src/lua.h >notices/lua.txt
cp zstd/LICENSE notices/zstd.txt
rm -rf sqlite-tree
mv "$work" "$sources"
