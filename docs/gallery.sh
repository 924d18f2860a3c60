#!/usr/bin/env bash
# Redraws the pictures in docs/images. It needs ImageMagick.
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

picture window --panel --size 1024 --density 4
picture sunset --view 800x450 --preset sunset
picture overcast --view 800x450 --preset overcast --waves 0.7
picture high-cirrus --view 800x450 --preset high-cirrus
picture dusk --view 800x450 --time-of-day 18:10 --look 275,14
picture night --view 800x450 --preset night
picture fog --view 800x450 --preset fog
picture clear --view 800x450 --preset clear --position 0,0,30000 --sun 20,3 --look 0,-4
picture split --view 1280x540 --paper --split paper,adaptive --paint checker --look 0,14
picture outside --outside --paper

for frame in $(seq -w 0 59); do
  skycube render --view 640x360 --position "0,$((10#$frame * 30))" --time "${frame}e-1" -o "$work/travel-$frame.png"
done
convert -delay 6 "$work"/travel-*.png -quality 72 docs/images/travel.webp
du -ch docs/images/*
