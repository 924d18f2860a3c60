#!/usr/bin/env bash
# Type-checks the library, the C API and the app for macOS.
set -euo pipefail
cd "$(dirname "$0")/.."
source .ci/common.sh

target=aarch64-apple-darwin
# Dear ImGui's C++ needs Apple's headers, and a type check does not need it, so its build script is overridden.
with_cross_rust cargo check --locked --profile platform --all-features --lib --bins --examples --target $target \
  --config "target.$target.imgui.rustc-link-lib=[]" --config "target.$target.rustflags=['--deny', 'warnings']"
