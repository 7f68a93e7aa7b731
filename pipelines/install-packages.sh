#!/bin/bash
# Usage: install-packages.sh [--list] PACKAGE...
# Installs the Debian packages that are missing, as root or through sudo, or else prints the command.
# With --list it only names them.
set -euo pipefail

missing_among() {
  comm -23 <(printf '%s\n' "$@" | sort -u) \
    <(dpkg-query --show --showformat '${db:Status-Status} ${Package}\n' -- "$@" 2>/dev/null |
      sed -n 's/^installed //p' | sort -u)
}

can_sudo() {
  command -v sudo >/dev/null && { sudo --non-interactive true 2>/dev/null || { [[ -t 0 ]] && sudo true; }; }
}

if [[ ${1-} == --list ]]; then
  missing_among "${@:2}"
  exit
fi

# Without dpkg the user provides the equivalents, and CMake or a tool names any that it lacks.
command -v dpkg-query >/dev/null && (($# > 0)) || exit 0
mapfile -t missing < <(missing_among "$@")
((${#missing[@]} > 0)) || exit 0

as_root=()
if [[ $(id -u) != 0 ]]; then
  if ! can_sudo; then
    echo "Packages are missing. Run this as root, then try again:" >&2
    echo "  apt-get update && apt-get install --no-install-recommends ${missing[*]}" >&2
    exit 1
  fi
  as_root=(sudo)
fi

echo "Installing, which may take some minutes: ${missing[*]}" >&2
apt=("${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=600)
# One broken source fails the update, though the others may hold all that is needed.
"${apt[@]}" update >&2 || true
"${apt[@]}" install --no-install-recommends -- "${missing[@]}" >/dev/null
