#!/usr/bin/env bash
# Measures whether other programs' load can earn a verdict, and what watching for it costs.
# It takes about seven minutes, and the machine must be otherwise idle.
set -euo pipefail
# shellcheck source=scripts/lib/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/lib/common.sh"
# shellcheck source=scripts/lib/packages.sh
source "$root/scripts/lib/packages.sh"
# shellcheck source=scripts/lib/legs.sh
source "$root/scripts/lib/legs.sh"

(($# == 0)) || usage "scripts/validity.sh"
need_packages build test
build_with_tests release product plugin_work
exec "$python" "$root/scripts/lib/validity.py" "$root/build/release" \
  "$root/build/validity/$(date -u +%Y%m%dT%H%M%SZ)"
