#!/usr/bin/env bash
# Installs what is missing and runs the named legs: `release` by default, or CI's legs for `all`.
set -euo pipefail
# shellcheck source=scripts/lib/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/lib/common.sh"
# shellcheck source=scripts/lib/packages.sh
source "$root/scripts/lib/packages.sh"
# shellcheck source=scripts/lib/wine.sh
source "$root/scripts/lib/wine.sh"
# shellcheck source=scripts/lib/legs.sh
source "$root/scripts/lib/legs.sh"

# Other tests and builds keep the machine busy, which would spoil every run.
export MITIBENCH_NO_WATCH=1

# Runs a leg and adds its outcome to the summary.
run_leg() {
  local started=$SECONDS outcome=passed
  echo "== $1"
  # Not `if (leg)`: bash ignores -e inside a condition, so a failed step would go unnoticed.
  set +e
  (
    set -e
    "leg_$1"
  )
  local leg_status=$?
  set -e
  ((leg_status == 0)) || outcome=FAILED
  printf '%-13s %s in %d s\n' "$1" $outcome $((SECONDS - started)) | tee -a "$logs/summary"
}

# Starts a command in the background, at the lowest priority.
in_background() {
  (
    # Otherwise a background job ignores Ctrl-C.
    trap 'exit 130' INT
    renice -n 19 -p $BASHPID >/dev/null
    "$@"
  ) &
}

# Builds what a later leg needs. If that fails, the leg tries again and shows the messages.
build_early() { ("$@") >/dev/null 2>&1 || true; }

build_and_lint() {
  build_early build_windows wine_tests
  build_early build_arm64
  build_early "$root/scripts/archive-deps.sh"
  build_early build_sanitize sanitize_tests fuzz_parsers
  run_leg lint >"$logs/lint" 2>&1
}

# Tests keep only one CPU busy, so the other builds and the linters work beside them.
run_all_legs() {
  need_packages build test
  in_background build_early build_release
  need_packages "${all_groups[@]}"
  say "Building build/release"
  wait
  in_background build_and_lint
  for leg in "${all_legs[@]}"; do
    if [[ $leg == lint ]]; then
      wait # The legs after this one have the machine to themselves.
      cat "$logs/lint"
    else
      run_leg "$leg"
    fi
  done
}

legs=("$@")
(($# > 0)) || legs=(release)
[[ $* != all ]] || legs=("${all_legs[@]}")
for leg in "${legs[@]}"; do
  declare -F "leg_$leg" >/dev/null ||
    usage "scripts/test.sh [all | LEG...], where the legs are: ${all_legs[*]}; not in all: ${other_legs[*]}"
done

cd "$root"
export UBSAN_OPTIONS=${UBSAN_OPTIONS:-print_stacktrace=1}
trap 'exit 130' INT
logs=$(mktemp -d)
trap 'rm -rf "$logs"' EXIT

if [[ $* == all ]]; then
  run_all_legs
else
  for leg in "${legs[@]}"; do run_leg "$leg"; done
fi
((${#legs[@]} == 1)) || { echo && cat "$logs/summary" && echo "$SECONDS s in all"; }
(($(grep -c ' passed in ' "$logs/summary") == ${#legs[@]}))
