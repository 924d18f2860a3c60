#!/usr/bin/env bash
# Redraws the pictures in docs/images. It needs what the tests do, and xauth.
set -euo pipefail
cd "$(dirname "$0")/.."
cargo build --release
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

skycube() { "${CARGO_TARGET_DIR:-target}/release/skycube" "$@" >/dev/null; }
picture() {
  local name=$1
  shift
  skycube render "$@" -o "$work/$name.png"
  convert "$work/$name.png" -quality 88 -sampling-factor 1x1 "docs/images/$name.jpg"
}

picture above --view 1280x560 --preset sunset --position 0,0,2950 --sun 140,5 --look 165,-6
picture window --panel --size 1024 --density 4
picture sunset --view 800x450 --preset sunset
picture overcast --view 800x450 --preset overcast --waves 0.7
picture high-cirrus --view 800x450 --preset high-cirrus
picture dusk --view 800x450 --time-of-day 18:10 --look 275,14
picture night --view 800x450 --preset night
picture fog --view 800x450 --preset fog
picture clear --view 800x450 --preset clear --position 0,0,30000 --sun 200,3 --look 180,-4
picture split --view 1280x540 --paper --split paper,adaptive --paint checker --look 0,14
picture outside --outside --paper

src/capi/install.sh "$work/capi"
cc -O2 examples/terrain.c -o "$work/terrain" $(PKG_CONFIG_PATH=$work/capi/lib/pkgconfig pkg-config --cflags --libs skycube glfw3 gl) -lm
LD_LIBRARY_PATH=$work/capi/lib xvfb-run -a -s "-screen 0 1280x720x24" "$work/terrain" 8 "$work/terrain.ppm"
convert "$work/terrain.ppm" -quality 88 -sampling-factor 1x1 docs/images/terrain.jpg

for frame in $(seq -w 0 47); do
  step=$((10#$frame))
  skycube render --view 480x270 --size 512 --position "300,$((step * 45 - 700)),$((1500 + step * 32))" \
    --time "${frame}e-1" -o "$work/travel-$frame.png"
done
convert -delay 10 "$work"/travel-*.png -quality 90 docs/images/travel.webp
du -ch docs/images/*
