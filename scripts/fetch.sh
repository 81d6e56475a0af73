# shellcheck shell=bash
# What the scripts that fetch something share.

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

conda_client() {
  if [[ -n ${CONDA_CLIENT:-} ]]; then
    command -v "$CONDA_CLIENT" || die "CONDA_CLIENT names '$CONDA_CLIENT', which is not a program"
  else
    command -v micromamba || command -v mamba || command -v conda ||
      die "it needs a conda client: install micromamba, mamba or conda, or name one in CONDA_CLIENT"
  fi
}

# Installs the package $1 from conda-forge into $2.
conda_install() {
  local client settings
  client=$(conda_client)
  # The client gets a home of its own, with the user's settings, since it records what it installs there.
  mkdir "$work/home"
  for settings in .condarc .mambarc .netrc; do
    [[ ! -e ${HOME:-}/$settings ]] || ln -s "$HOME/$settings" "$work/home/$settings"
  done
  HOME=$work/home CONDA_PKGS_DIRS=$work/packages MAMBA_ROOT_PREFIX=$work/mamba XDG_CACHE_HOME=$work/cache \
    "$client" create --yes --quiet --prefix "$2" --channel conda-forge "$1" ||
    die "$client could not install $1 from conda-forge"
}

# Each argument is PROGRAM:PACKAGE or FILE:PACKAGE. Installs the packages of those that are missing.
apt_install() {
  local need missing=() as_root=()
  for need; do
    command -v "${need%:*}" >/dev/null || [[ ${need%:*} == /* && -r ${need%:*} ]] || missing+=("${need#*:}")
  done
  ((${#missing[@]})) || return 0
  ((EUID == 0)) || as_root=(sudo)
  "${as_root[@]}" apt-get -qq update && "${as_root[@]}" apt-get -qq install --no-install-recommends "${missing[@]}"
}
