#!/usr/bin/env bash
# Unpacks a Rust from conda-forge that has the standard library's source and its build for macOS, and prints the
# folder of its programs. The machine's own Rust is not touched.
set -euo pipefail

version=1.96.0
store=${XDG_CACHE_HOME:-$HOME/.cache}/skycube/rust-$version
if [[ ! -e $store/complete ]]; then
  rm -rf "$store"
  # Its other dependencies are a C compiler and zlib, which the machine has.
  micromamba create --quiet --yes --no-deps --prefix "$store" --override-channels --channel conda-forge \
    {rust,rust-src,rust-std-x86_64-unknown-linux-gnu,rust-std-aarch64-apple-darwin}"=$version" >&2
  touch "$store/complete"
fi
echo "$store/bin"
