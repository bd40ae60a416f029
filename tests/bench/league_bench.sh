#!/usr/bin/env bash
# Coppice beside pi on the simulated servers of tests/bench/referee. It takes about 15 minutes, on a quiet machine.
set -euo pipefail
source scripts/packages.sh
source scripts/outside-tools.sh
use_pi
python3 tests/bench/referee/league.py "$PWD/build/bin/coppice-cli" "$(command -v pi)"
