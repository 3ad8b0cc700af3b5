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

# need_debian COMMAND[:PACKAGE]...: installs the packages of the commands that are missing. A package has its command's name by default.
need_debian() {
  local needed missing=()
  for needed in "$@"; do
    command -v "${needed%:*}" >/dev/null || missing+=("${needed#*:}")
  done
  [ ${#missing[@]} != 0 ] || return 0
  [ "$(id -u)" = 0 ] || { echo "install these packages and run this again: ${missing[*]}" >&2; exit 1; }
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
}

# need_node_packages DIRECTORY: Node, and what the directory's package-lock.json pins.
need_node_packages() {
  need_conda nodejs 22.22.3
  if ! cmp -s "$1/package-lock.json" "$1/node_modules/.installed"; then
    (cd "$1" && npm ci --ignore-scripts && cp package-lock.json node_modules/.installed)
  fi
}

# need_e2e_programs: the agents, browsers, terminals and servers that the end-to-end tests run.
need_e2e_programs() {
  need_debian tmux chromium-headless-shell firefox-esr pgrep:procps Xvfb:xvfb xdotool import:imagemagick xterm kitty \
    zbarimg:zbar-tools ssh:openssh-client /usr/sbin/sshd:openssh-server ip:iproute2
  need_node_packages e2e
  (need_conda tmux 3.6a) # The tests name this one by its path, so it stays off PATH.
  need_conda zellij 0.43.1
  need_conda ntfy 2.21.0
}

need_wine() {
  # Without the preloader, a program now and then fails to start, since Linux has taken an address that Windows needs.
  need_debian /usr/lib/wine/wine64:wine64 /usr/lib/wine/wine64-preloader:wine64-preloader ld:binutils
}

# offline COMMAND...: as root, runs the command with only loopback, so that it can reach nothing but the tests' own servers.
offline() {
  if [ "$(id -u)" != 0 ]; then
    "$@"
    return
  fi
  need_debian ip:iproute2
  unshare --net sh -c 'ip link set lo up && exec "$@"' sh "$@"
}
