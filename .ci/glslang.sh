#!/usr/bin/env bash
# Runs every shader variant through glslang, in each dialect.
set -euo pipefail
cd "$(dirname "$0")/.."

tests/setup.sh glslang-tools
report=$(cargo test --locked --all-features --lib -- --ignored --nocapture suite::glslang::)
echo "$report"
# Cargo succeeds when no test has that name.
[[ $report != *" 0 passed"* ]]
