#!/usr/bin/env bash
# Builds the shared and the static library, and installs them with their header and pkg-config file.
# Usage: src/capi/install.sh PREFIX [dev]    where dev is a quicker build of a slower library
set -euo pipefail
mkdir -p "${1:?give a folder to install into, such as /usr/local}"/{include,lib/pkgconfig}
prefix=$(cd "$1" && pwd)
profile=${2:-release}
cd "$(dirname "$0")/../.."

built=${CARGO_TARGET_DIR:-target}/${CARGO_BUILD_TARGET:+$CARGO_BUILD_TARGET/}${profile/dev/debug}
cargo rustc --locked --profile "$profile" --lib --no-default-features --features capi --crate-type cdylib,staticlib \
  -- --print "native-static-libs=$built/skycube.libs"

for library in libskycube.{a,so,dylib,dll.a} skycube.{dll,dll.lib,lib}; do
  [[ ! -e $built/$library ]] || install "$built/$library" "$prefix/lib/"
done
install -m 644 src/capi/skycube.h "$prefix/include/"
cat >"$prefix/lib/pkgconfig/skycube.pc" <<END
prefix=${prefix// /\\ }
libdir=\${prefix}/lib

Name: skycube
Description: A sky cube map that is regenerated from 2D cloud images as the viewer travels
Version: $(cargo pkgid | sed 's/.*[#@]//')
Cflags: -I\${prefix}/include
Libs: -L\${libdir} -lskycube
Libs.private: $(<"$built/skycube.libs")
END
