#!/usr/bin/env bash
# Measures how often this checkout and release 0.2 find a real loss, and how often they report
# a change where there is none. It takes over 20 minutes; --help lists the options.
set -euo pipefail
# shellcheck source=scripts/lib/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/lib/common.sh"
# shellcheck source=scripts/lib/packages.sh
source "$root/scripts/lib/packages.sh"
# shellcheck source=scripts/lib/legs.sh
source "$root/scripts/lib/legs.sh"

old_commit=2ac4d75
old_tree=$root/build/0.2

build_old() {
  if [[ ! -d $old_tree ]]; then
    git -C "$root" cat-file -e "$old_commit^{commit}" ||
      die "this checkout lacks release 0.2 (commit $old_commit); fetch it, or give --old PROGRAM"
    mkdir -p "$old_tree.partial"
    git -C "$root" archive "$old_commit" | tar -x -C "$old_tree.partial"
    mv "$old_tree.partial" "$old_tree"
  fi
  "$old_tree/scripts/build.sh"
}

need_new=1 need_old=1 need_plugin=1
for argument; do
  case ${argument%%=*} in
    --new) need_new= ;;
    --old) need_old= ;;
    --plugins | --judge | --values) need_plugin= ;;
    -h | --help) need_new='' need_old='' need_plugin='' ;;
  esac
done

need_packages build test
[[ ! $need_new ]] || build_with_tests release product
[[ ! $need_plugin ]] || build_with_tests release plugin_work
[[ ! $need_old ]] || build_old
# Where an option is given twice the last one counts, so the caller's replace these.
exec "$python" "$root/scripts/lib/sensitivity.py" \
  --new "$root/build/release/bin/mitibench" \
  --old "$old_tree/build/release/bin/mitibench" \
  --plugins "$root/build/release/test-plugins/work" \
  --out "$root/build/sensitivity/$(date -u +%Y%m%dT%H%M%SZ)" "$@"
