#!/usr/bin/env bash
# Unpacks a Mesa that has drm-shim, with which its Radeon and GeForce drivers run without hardware, and prints
# the folder of its libraries. The system's own Mesa is not touched. It needs Debian 12 or newer.
set -euo pipefail

store=${XDG_CACHE_HOME:-$HOME/.cache}/skycube/legacy-drivers
if [[ ! -d $store/mesa ]]; then
  # shellcheck source=/dev/null
  source /etc/os-release
  [[ $ID == debian ]] || {
    echo "The drivers come from Debian's packages, and this is $PRETTY_NAME." >&2
    exit 1
  }
  # Debian 12's own Mesa has no shim, but its backports do.
  suite=$VERSION_CODENAME
  [[ $suite != bookworm ]] || suite=bookworm-backports

  mkdir -p "$store"
  work=$(mktemp -d "$store/work.XXXXXX")
  trap 'rm -rf "$work"' EXIT
  # shellcheck source=tests/private-apt.sh
  source "$(dirname "$0")/private-apt.sh"
  start_private_apt "$work" deb "$suite"
  for package in mesa-drm-shim mesa-libgallium libegl-mesa0 libgbm1 libdrm2 libdrm-amdgpu1 libdrm-intel1; do
    private_apt download "$package/$suite"
    dpkg-deb --extract "$work/${package}"_*.deb "$work/mesa"
  done
  mv "$work/mesa" "$store/mesa"
fi
dirname "$(find "$store/mesa" -name libradeon_noop_drm_shim.so)"
