#!/usr/bin/env bash
# Draws the pictures in tests/references again. Look at them before you commit them.
set -euo pipefail
SKYCUBE_RENEW_REFERENCES=1 exec "$(dirname "$0")/run.sh" references::
