#!/usr/bin/env bash
# Compares pictures from ANGLE on SwiftShader, an OpenGL ES that shares no code with Mesa, against Mesa's.
set -euo pipefail
cd "$(dirname "$0")/.."
source .ci/common.sh
source tests/private-apt.sh

# Two rasterisers filter textures differently. The paper's set-up differs most, at about 41 dB.
LEAST_DB=36
libraries=$cache/angle

# Takes ANGLE from the Chromium of Debian's main archive. That of the security archive has only stubs.
unpack_angle() {
  local from=$work/chromium/usr/lib/chromium
  start_private_apt "$work" deb bookworm
  private_apt download chromium-common/bookworm
  dpkg-deb --extract "$work"/chromium-common_*.deb "$work/chromium"
  mkdir -p "$libraries"
  cp "$from"/{libGLESv2.so,libvk_swiftshader.so,libvulkan.so.1,vk_swiftshader_icd.json} "$libraries/"
  cp "$from/libEGL.so" "$libraries/libEGL.so.1"
  touch "$libraries/complete"
}

on_angle() {
  LD_LIBRARY_PATH=$libraries ANGLE_DEFAULT_PLATFORM=swiftshader native "$@"
}

tests/setup.sh xvfb imagemagick libxext6 libxcb1 libxnvctrl0
[[ -e $libraries/complete ]] || unpack_angle
cargo build --locked --all-features --bins
# With GLX, skycube would find Mesa again.
start_display -extension GLX
cd "$work"

on_angle info --gl es2 | grep '^renderer .*ANGLE' || fail "this is not ANGLE"
native info | grep '^renderer  *llvmpipe' || fail "this is not Mesa"

views=(
  "--preset paper"
  "--volume off"
  "--volume on"
  "--volume off --preset overcast"
  "--volume off --preset sunset"
  "--volume off --preset night"
  "--volume off --preset fog"
  "--volume off --position 0,0,4000 --look 150,-15"
  "--volume on --position 0,0,4000 --look 150,-15"
  "--sky builtin:checker --mapping exact --position 900,0,700"
  "--split paper,adaptive --paint error"
  "--volume off --without texture-lod,seamless,render-to-mips,vertex-arrays,any-size"
)
for view in "${views[@]}"; do
  # shellcheck disable=SC2086
  assert_draws_as_native on_angle $LEAST_DB render --view 640x360 --size 256 $view
done
assert_draws_as_native on_angle $LEAST_DB bake --size 128 --paper
assert_draws_as_native on_angle $LEAST_DB bake --size 128 --volume on

# The control: a step of 100 m must show.
on_angle bake --size 128 --volume on --position 100,0 -o moved.png
echo -n "the same from 100 m away: "
if agree moved.png wanted.png $LEAST_DB; then fail "the comparison misses a sky that has moved"; fi
