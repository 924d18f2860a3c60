# shellcheck shell=bash
# For scripts to source: an apt that downloads from one suite of Debian, and leaves the system's lists alone.

# Usage: start_private_apt FOLDER deb|deb-src SUITE
start_private_apt() {
  local mirror keyring=/usr/share/keyrings/debian-archive-keyring.gpg
  apt_folder=$1
  mirror=$(grep -rhE "^(deb |URIs:)" /etc/apt/sources.list* | grep -oE 'https?://[^ ]+/debian/?( |$)' | sed -n 1p || true)
  mkdir -p "$apt_folder/lists/partial" "$apt_folder/none"
  echo "$2 [signed-by=$keyring] ${mirror:-http://deb.debian.org/debian} $3 main" >"$apt_folder/sources.list"
  private_apt update
}

# Runs apt-get in that folder.
private_apt() (
  cd "$apt_folder"
  apt-get -qq -o "Dir::Etc::SourceList=$apt_folder/sources.list" -o "Dir::Etc::SourceParts=$apt_folder/none" \
    -o "Dir::State::Lists=$apt_folder/lists" -o "Dir::Cache=$apt_folder" -o "APT::Sandbox::User=$(id -un)" \
    -o Acquire::Retries=3 "$@" >&2
)
