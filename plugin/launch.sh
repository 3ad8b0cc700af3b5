#!/bin/sh
# Finds the parley binary and becomes it, with the same arguments. The plugin holds no binary of its own.
# Only the server ("mcp") may fetch parley. A hook that finds none ends at once, without a word.

package=@parley/parley
kept=$HOME/.local/bin/parley
kept_aside=$HOME/.local/share/parley/parley
retry="Then restart this agent. Claude Code may also need you to reconnect parley in /mcp."

is_program() {
  [ -f "$1" ] && [ -x "$1" ]
}

# Other programs are called parley too. The binary and npm's command both hold the project's name.
# Only a file without it, such as a person's own wrapper, has to be asked.
is_parley() {
  LC_ALL=C grep -aqF "${package#@}" "$1" || "$1" --help </dev/null 2>/dev/null | grep -qF 'parley demo'
}

# A package manager's command is a script that starts Node, which would then stay in memory beside parley.
is_node_shim() {
  read -r first_line <"$1"
  case $first_line in
    '#!'*) grep -qw node "$1" ;;
    *) false ;;
  esac
}

# Sets binary to the first parley that is no shim, shim to the first that is, and namesake to a program that is no parley.
find_parley() {
  folders=$PATH:${kept%/*}:
  while [ -n "$folders" ] && [ -z "$binary" ]; do
    candidate=${folders%%:*}/parley
    folders=${folders#*:}
    # A relative folder would lead into the project, which anyone may have written.
    if [ "${candidate#/}" = "$candidate" ] || ! is_program "$candidate"; then
      continue
    elif ! is_parley "$candidate"; then
      namesake=$candidate
    elif is_node_shim "$candidate"; then
      shim=${shim:-$candidate}
    else
      binary=$candidate
    fi
  done
}

# Has an npm package's command copy its binary to a lasting place, and prints that place.
# It reads none of the host's messages, and leaves the project so that no .npmrc there chooses the registry.
keep_binary() {
  (cd / && "$@" keep-binary </dev/null)
}

# Ends with a message, which must hold no double quote or backslash.
# A host hides a server's stderr, so the message is also the error in reply to each request of its greeting.
give_up() {
  printf '%s\n' "$1" >&2
  while IFS= read -r request; do
    id=$(printf '%s\n' "$request" | sed -nE 's/.*"id": *([0-9]+|"[^"]*").*/\1/p')
    [ -z "$id" ] || printf '{"jsonrpc":"2.0","id":%s,"error":{"code":-32603,"message":"%s"}}\n' "$id" "$1"
    case $request in
      *'"initialize"'*) break ;;
    esac
  done
  exit 1
}

binary=
shim=
namesake=
unset PARLEY_JUST_FETCHED
if [ -n "$PARLEY_BIN" ]; then
  binary=$(command -v "$PARLEY_BIN")
  if is_program "$binary" && ! is_parley "$binary"; then
    namesake=$binary
    binary=
  fi
else
  find_parley
fi

if [ "$1" = mcp ] && [ -z "$binary$PARLEY_BIN" ]; then
  # Where npm's command has the usual place, the copy is kept aside, and every start comes this way.
  earlier_copy=
  is_program "$kept_aside" && earlier_copy=$kept_aside
  if [ -n "$shim" ]; then
    binary=$(keep_binary "$shim")
  else
    binary=$(keep_binary npx --yes "$package")
  fi
  # The entry of `parley setup` may name the new copy, and has then failed to start already.
  if [ -n "$binary" ] && [ "$binary" != "$earlier_copy" ]; then
    export PARLEY_JUST_FETCHED=1
  fi
fi

if is_program "${binary:=$shim}"; then
  exec "$binary" "$@"
elif [ "$1" != mcp ]; then
  exit 0
fi

install="In a clone of parley, run 'go install ./cmd/parley', and put Go's bin folder on PATH."
if [ -n "$PARLEY_BIN" ] && [ -n "$namesake" ]; then
  give_up "PARLEY_BIN names a program that is not parley. Set it to the path of parley, or unset it. $retry"
elif [ -n "$PARLEY_BIN" ]; then
  give_up "PARLEY_BIN does not name a program. Set it to the path of parley, or unset it. $retry"
elif [ -n "$namesake" ]; then
  namesake=$(printf '%s\n' "$namesake" | sed 's/["\\[:cntrl:]]/?/g')
  give_up "$namesake is another program with the same name, and this plugin's parley is not installed. $install $retry"
else
  give_up "parley is not installed, and npx could not fetch it. $install $retry"
fi
