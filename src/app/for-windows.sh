#!/usr/bin/env bash
# Runs a build command on Linux so that it makes programs for 64-bit Windows 7 and up, with no DLL of their own.
# Usage: src/app/for-windows.sh cargo build --release
# It needs MinGW-w64's g++, and the source of Rust's standard library: rustup component add rust-src
set -euo pipefail

export CARGO_BUILD_TARGET=x86_64-win7-windows-gnu
# Rust's usual Windows targets need Windows 10. This one's standard library is not shipped, and building it is an
# unstable feature of Cargo.
export RUSTC_BOOTSTRAP=1
export CARGO_UNSTABLE_BUILD_STD=std,panic_abort,panic_unwind
# For Dear ImGui.
export CXX_x86_64_win7_windows_gnu=x86_64-w64-mingw32-g++
export AR_x86_64_win7_windows_gnu=x86_64-w64-mingw32-ar
export CXXSTDLIB_x86_64_win7_windows_gnu=static:-bundle=stdc++
# windows-sys takes this function from combase.dll, which came with Windows 8. ole32.dll has it too, so it goes first.
export CARGO_TARGET_X86_64_WIN7_WINDOWS_GNU_RUSTFLAGS=-Zpre-link-arg=-Wl,--undefined=__imp_CoTaskMemFree,-lole32
exec "${@:?give a command, such as: cargo build --release}"
