#!/usr/bin/env bash
# Installs the system packages that skycube needs to build and run, and any others named as arguments.
# Where there is no apt it names them instead.
set -euo pipefail

packages=(g++ libegl1 libegl-mesa0 libgl1 libgl1-mesa-dri libglx-mesa0 libx11-6 libx11-xcb1 libxcursor1 libxi6
  libxkbcommon0 libxkbcommon-x11-0 libwayland-client0 libwayland-egl1 "$@")

command -v cargo >/dev/null || {
  echo "skycube needs Rust 1.89 or newer; see https://rustup.rs" >&2
  exit 1
}
if ! command -v apt-get >/dev/null; then
  echo "There is no apt here. On Linux, make sure that you have the equivalents of: ${packages[*]}" >&2
  exit 0
fi

missing=()
for package in "${packages[@]}"; do
  [[ $(dpkg-query -W -f='${db:Status-Status} ' "$package" 2>/dev/null) =~ (^| )installed ]] || missing+=("$package")
done
if ((${#missing[@]})); then
  echo "Installing ${missing[*]}" >&2
  as_root=(env DEBIAN_FRONTEND=noninteractive)
  ((EUID == 0)) || as_root=(sudo "${as_root[@]}")
  # One unreachable source should not stop packages that come from another.
  "${as_root[@]}" apt-get -qq update || true
  "${as_root[@]}" apt-get -qq install --yes --no-install-recommends "${missing[@]}"
fi
