#!/usr/bin/env bash
# Builds GLFW for Windows from Debian's source package, and prints the folder that holds its include/ and lib/.
set -euo pipefail
cd "$(dirname "$0")/.."
source .ci/common.sh
source tests/private-apt.sh

store=$cache/glfw-windows
if [[ ! -e $store/complete ]]; then
  tests/setup.sh cmake make xz-utils g++-mingw-w64-x86-64-win32 >&2
  start_private_apt "$work" deb-src bookworm
  private_apt source --download-only glfw3
  mkdir "$work/source"
  tar --extract --file "$work"/glfw3_*.orig.tar.?z --directory "$work/source" --strip-components 1
  cmake -S "$work/source" -B "$work/build" --log-level=WARNING -DCMAKE_INSTALL_PREFIX="$store" \
    -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_C_COMPILER=x86_64-w64-mingw32-gcc -DGLFW_BUILD_{DOCS,EXAMPLES,TESTS}=OFF >&2
  make --silent --directory "$work/build" install >&2
  touch "$store/complete"
fi
echo "$store"
