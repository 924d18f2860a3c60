# shellcheck shell=bash
# For the checks of other platforms to source: a scratch folder, private displays, and comparing pictures.

root=$PWD
cache=${XDG_CACHE_HOME:-$HOME/.cache}/skycube
built=$(realpath -m "${CARGO_TARGET_DIR:-target}")
work=$(mktemp -d)
export LC_ALL=C.UTF-8 LIBGL_ALWAYS_SOFTWARE=1 XDG_STATE_HOME=$work/state
unset DISPLAY WAYLAND_DISPLAY SKYCUBE_LOG

# In seconds. Only what hangs should reach it.
PATIENCE=600

clean_up() {
  # shellcheck disable=SC2046
  kill $(jobs -p) 2>/dev/null || true
  wait
  rm -rf "$work"
}
trap clean_up EXIT

fail() {
  echo "FAILED: $*" >&2
  exit 1
}

# Usage: wait_for WHAT COMMAND...
wait_for() {
  local deadline=$((SECONDS + PATIENCE))
  until "${@:2}"; do
    ((SECONDS < deadline)) || fail "gave up waiting for $1"
    sleep 0.5
  done
}

# Starts an X server with these arguments, and makes it the DISPLAY.
start_display() {
  local number
  number=$(mktemp "$work/display.XXXXXX")
  Xvfb -displayfd 1 -screen 0 1600x1000x24 -nolisten tcp -noreset "$@" >"$number" 2>/dev/null &
  wait_for "an X server" grep -q . "$number"
  DISPLAY=:$(<"$number")
  export DISPLAY
}

# The Linux build, on Mesa.
native() {
  timeout "$PATIENCE" "$built/debug/skycube" "$@"
}

# Runs a build command with the Rust of .ci/rust.sh.
with_cross_rust() {
  local programs
  programs=$("$root/.ci/rust.sh")
  PATH=$programs:$PATH CARGO_TARGET_DIR=$built/platforms "$@"
}

# Usage: agree GOT WANTED LEAST    Prints the PSNR of two pictures, and succeeds if it is LEAST dB or more.
agree() {
  local sizes error
  sizes=$(identify -format '%wx%h\n' "$1" "$2" | uniq | wc -l)
  # It prints the mean squared error from 0 to 1 in brackets, and fails on any difference.
  error=$(compare -alpha off -metric MSE "$1" "$2" null: 2>&1 | sed -n 's/^[0-9.e+-]* (\([0-9.e+-]*\))$/\1/p' || true)
  [[ $sizes == 1 && -n $error ]] || return 1
  awk -v error="$error" -v least="$3" 'BEGIN {
    if (error == 0) { print "identical"; exit 0 }
    decibels = -10 * log(error) / log(10)
    printf "%.1f dB\n", decibels
    exit decibels < least
  }'
}

# Usage: assert_close WHAT GOT WANTED LEAST
assert_close() {
  echo -n "$1: "
  agree "${@:2}" && return
  cp "$2" "$3" "$built/"
  fail "$1 is under $4 dB; see $(basename "$2") and $(basename "$3") in $built"
}

# Usage: assert_draws_as_native PROGRAM LEAST ARGUMENTS...
assert_draws_as_native() {
  rm -f got.png wanted.png
  "$1" "${@:3}" -o got.png
  native "${@:3}" -o wanted.png
  assert_close "${*:3}" got.png wanted.png "$2"
}
