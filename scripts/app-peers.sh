#!/usr/bin/env bash
# Measures what the application workloads and the real programs lose to the same costs.
# It takes about eight minutes on an idle machine. Name some of the costs to measure only those.
set -euo pipefail
# shellcheck source=scripts/lib/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/lib/common.sh"
# shellcheck source=scripts/lib/packages.sh
source "$root/scripts/lib/packages.sh"

"$root/scripts/build.sh"
need_packages apps guests
PYTHONPATH=$root/tests/e2e:$root/tests/guests exec "$python" "$root/tests/peers/applications.py" "$@"
