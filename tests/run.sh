#!/usr/bin/env bash
# Installs what the tests need and runs them all. Arguments go to the test runner: tests/run.sh mapping
set -euo pipefail
cd "$(dirname "$0")/.."

tests/setup.sh xvfb xdotool x11-xkb-utils xkb-data weston openbox imagemagick openimageio-tools

skipped=()
if SKYCUBE_LEGACY_MESA=$(tests/legacy-drivers.sh); then
  export SKYCUBE_LEGACY_MESA
else
  skipped=(--skip legacy::)
fi

cargo build --locked --bins --example embed
cargo test --locked -- "${skipped[@]}" "$@"
cargo check --locked --no-default-features

if ((${#skipped[@]})); then
  cat >&2 <<'END'

**************************************************************************
THE LEGACY GPU TESTS DID NOT RUN: Mesa's drivers for them could not be had.
Nothing above shows that the shaders fit a Radeon 9700, X1450 or GeForce 6.
**************************************************************************
END
  [[ -z ${CI:-} ]]
fi
