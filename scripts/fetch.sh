# shellcheck shell=bash
# What get-rocm and get-cuda share.

die() {
  echo "$(basename "$0"): $*" >&2
  exit 1
}

# Makes target/$1 unless it exists, and prints its path. The function $2 builds it as $work/root.
fetch_once() {
  local destination hidden
  destination=$(cd "$(dirname "$0")/.." && pwd)/target/$1
  hidden=$(dirname "$destination")/.$(basename "$destination")
  work=$hidden.partial

  if [[ ! -d $destination ]]; then
    mkdir -p "$(dirname "$destination")"
    exec 9>"$hidden.lock"
    flock 9
  fi
  # Asked again under the lock: another call may have finished meanwhile.
  if [[ ! -d $destination ]]; then
    trap 'rm -rf "$work"' EXIT
    rm -rf "$work"
    mkdir "$work"
    echo "$(basename "$0"): fetching $1" >&2
    "$2"
    # One rename, so that the folder exists only when it is whole.
    mv -T "$work/root" "$destination"
  fi
  echo "$destination"
}
