#!/usr/bin/env bash
# Builds the app and the C library for Windows, runs them under Wine, and compares their pictures with Linux's.
set -euo pipefail
cd "$(dirname "$0")/.."
source .ci/common.sh

# Both draw with the same llvmpipe, and differ only in their C libraries' arithmetic.
LEAST_DB=50
exe=$work/alone/skycube.exe
windows_library=$built/platforms/capi
linux_library=$built/debug/capi

build() {
  with_cross_rust src/app/for-windows.sh cargo build --locked --profile platform
  with_cross_rust src/app/for-windows.sh src/capi/install.sh "$windows_library" platform
  install -D "$built/platforms/x86_64-win7-windows-gnu/platform/skycube.exe" "$exe"
  .ci/windows-imports.sh "$exe"
  .ci/windows-imports.sh "$windows_library/lib/skycube.dll"

  local glfw
  glfw=$(.ci/glfw.sh)
  cp "$windows_library/lib/skycube.dll" "$work/"
  x86_64-w64-mingw32-gcc -O2 -Wall -Werror examples/terrain.c -o "$work/terrain.exe" \
    -I{"$glfw","$windows_library"}/include -L{"$glfw","$windows_library"}/lib -lskycube -lglfw3 -lopengl32 -lgdi32
  mkdir "$work/no-profiles"
  cc -Wall -Werror -shared -fPIC .ci/refuse-profiles.c -o "$work/no-profiles/libGL.so.1" \
    -Wl,--no-as-needed -lGLX -lOpenGL

  cargo build --locked --all-features --bins
  src/capi/install.sh "$linux_library" dev
  cc -O2 examples/terrain.c -o "$work/terrain" -I"$linux_library/include" -L"$linux_library/lib" \
    -Wl,-rpath,"$linux_library/lib" -lskycube -lglfw -lGL -lm
}

start_wine() {
  # Without Mono and Gecko, Wine does not offer to fetch them.
  export WINEPREFIX=$work/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe='
  trap 'wineserver --kill || true; wineserver --wait; clean_up' EXIT
  mkdir "$WINEPREFIX"
  # A server that ends between programs can race with the next one's start.
  wineserver --persistent
  timeout "$PATIENCE" wineboot --init
  timeout "$PATIENCE" wine winecfg -v win7
}

on_wine() {
  timeout "$PATIENCE" wine "$exe" "$@"
}

without_profiles() {
  LD_LIBRARY_PATH=$work/no-profiles on_wine "$@"
}

check_commands() {
  on_wine info | grep '^skycube .* on windows' || fail "this is not the Windows build"
  for view in "" "--gl 2.1 --volume off --preset night" "--preset paper"; do
    # shellcheck disable=SC2086
    assert_draws_as_native on_wine $LEAST_DB render --view 640x360 --size 256 $view
  done
  assert_draws_as_native on_wine $LEAST_DB bake --size 128
  cp wanted.png "wolke ü.png"
  assert_draws_as_native on_wine $LEAST_DB bake --size 128 --sky "wolke ü.png" --layout equirect
}

check_legacy_context() {
  local said
  said=$(without_profiles info --gl core 2>&1) && fail "the driver that should refuse profiles gave one"
  [[ $said == *"refused the OpenGL context"* ]] || fail "$said"
  said=$(SKYCUBE_LOG=skycube=info without_profiles info 2>&1) || fail "$said"
  grep 'legacy WGL context' <<<"$said" || fail "there was no fallback: $said"
  assert_draws_as_native without_profiles $LEAST_DB render --view 640x360 --size 256 --gl 2.1
}

check_example() {
  timeout "$PATIENCE" wine terrain.exe 5 got.ppm
  timeout "$PATIENCE" ./terrain 5 wanted.ppm
  assert_close "the C example" got.ppm wanted.ppm $LEAST_DB
}

# Usage: is_drawing PROCESS LOG
is_drawing() {
  kill -0 "$1" || fail "the window ended: $(<"$2")"
  grep --quiet '^skycube: frame' "$2"
}

window() {
  xdotool search --onlyvisible --name '^skycube$'
}

# Saves the part of the window between the panels, which show timings, as the X server has it.
grab() {
  local id
  id=$(window) && import -silent -window "$id" -crop 480x700+450+10 +repage "$1"
}

# Whether the windows on two displays show one picture, which is not a blank.
windows_agree() {
  DISPLAY=$1 grab got.png && DISPLAY=$2 grab wanted.png && (($(identify -format %k got.png) > 1000)) &&
    agree got.png wanted.png $LEAST_DB
}

# Presses Escape, and says whether this process has ended.
quits() {
  local id
  id=$(window) && xdotool windowfocus "$id" key Escape
  ! kill -0 "$1" 2>/dev/null
}

# Usage: check_window PROGRAM ARGUMENTS...
check_window() {
  local still=(--size 256 --volume off --wind 0,0 --waves 0 "${@:2}")
  local -x SKYCUBE_LOG=skycube=trace
  : >windows.log
  : >linux.log
  "$1" "${still[@]}" 2>>windows.log &
  local on_windows=$!
  DISPLAY=$linux_display native "${still[@]}" 2>>linux.log &
  local on_linux=$!
  wait_for "a frame on Windows" is_drawing $on_windows windows.log
  wait_for "a frame on Linux" is_drawing $on_linux linux.log
  echo "the window, $*:"
  wait_for "the windows to agree" windows_agree "$DISPLAY" "$linux_display"
  wait_for "Escape on Windows" quits $on_windows
  DISPLAY=$linux_display wait_for "Escape on Linux" quits $on_linux
  wait $on_windows || fail "the window ended with an error: $(<windows.log)"
  wait $on_linux
}

tests/setup.sh wine wine64 g++-mingw-w64-x86-64-win32 xvfb xdotool xkb-data imagemagick \
  libglfw3-dev libgl-dev libglx-dev libopengl-dev
build
start_display
linux_display=$DISPLAY
start_display
cd "$work"
start_wine
check_commands
check_legacy_context
check_example
check_window on_wine
check_window without_profiles --gl 2.1
