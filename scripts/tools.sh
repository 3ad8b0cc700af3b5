# Sourced from the repository's root. Installs pinned programs under .tools and puts them on PATH.

# need_conda NAME VERSION
need_conda() {
  local prefix="$PWD/.tools/$1-$2"
  if [ ! -d "$prefix/bin" ]; then
    command -v micromamba >/dev/null || { echo "micromamba is needed to install $1 $2; install it and run this again" >&2; exit 1; }
    micromamba create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "$1=$2"
  fi
  PATH="$prefix/bin:$PATH"
}

# need_debian COMMAND [PACKAGE]
need_debian() {
  command -v "$1" >/dev/null && return
  [ "$(id -u)" = 0 ] || { echo "$1 is needed; install the package ${2:-$1} and run this again" >&2; exit 1; }
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${2:-$1}" >/dev/null
}

# need_node_packages DIRECTORY: Node, and what the directory's package-lock.json pins.
need_node_packages() {
  need_conda nodejs 22.22.3
  if ! cmp -s "$1/package-lock.json" "$1/node_modules/.installed"; then
    (cd "$1" && npm ci --ignore-scripts && cp package-lock.json node_modules/.installed)
  fi
}
