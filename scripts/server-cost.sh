#!/usr/bin/env bash
# Measures how often the profile `redis` finds a real rise of 5% in the cost of a request, and how
# often it finds one that is not there. It takes about 19 minutes on an idle machine.
set -euo pipefail
# shellcheck source=scripts/lib/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/lib/common.sh"
# shellcheck source=scripts/lib/packages.sh
source "$root/scripts/lib/packages.sh"

(($# == 0)) || usage "scripts/server-cost.sh"
"$root/scripts/build.sh"
need_packages apps
exec "$python" "$root/scripts/lib/server_cost.py" "$root/build/release/bin/mitibench" \
  "$root/build/server-cost/$(date -u +%Y%m%dT%H%M%SZ)"
