#!/usr/bin/env bash
# Draws the pictures in tests/references again, and generates the C header. Look at them before you commit them.
set -euo pipefail
export SKYCUBE_RENEW_REFERENCES=1
"$(dirname "$0")/run.sh" header_is_generated
exec "$(dirname "$0")/run.sh" references:: the_example_in_c
