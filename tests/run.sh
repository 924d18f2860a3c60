#!/usr/bin/env bash
# Installs what the tests need and runs them all. Arguments go to the test runner: tests/run.sh mapping
set -euo pipefail
cd "$(dirname "$0")/.."

tests/setup.sh xvfb xdotool x11-xkb-utils xkb-data weston openbox imagemagick openimageio-tools libglfw3-dev libgl-dev pkg-config

skipped=()
if SKYCUBE_LEGACY_MESA=$(tests/legacy-drivers.sh); then
  export SKYCUBE_LEGACY_MESA
else
  skipped=(--skip legacy::)
fi

src/capi/install.sh "${CARGO_TARGET_DIR:-target}/debug/capi" dev
cargo build --locked --all-features --bins --example embed
cargo test --locked --all-features -- "${skipped[@]}" "$@"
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
