#!/bin/bash
# Usage: build.sh JOBS 'TARGET...' [FOLDER CMAKE-OPTION...]
# Brings some of CMake's targets up to date, by default in build/. Silent when there is nothing to do.
set -euo pipefail
jobs=$1 folder=${3:-build}
read -ra targets <<<"$2"
cd "$(dirname "$0")/.."

# Ninja does not expect a second Ninja in its folder.
mkdir -p "$folder"
exec {lock}>"$folder/.lock"
flock "$lock"

# With relative paths in its keys, ccache serves checkouts in other folders too.
export CCACHE_BASEDIR=$PWD CCACHE_NOHASHDIR=1
unset MAKEFLAGS

if [[ ! -f $folder/build.ninja ]]; then
  echo "Building Lorimer's tools. The first time, this takes some minutes." >&2
  CC=clang CXX=clang++ cmake -S . -B "$folder" -G Ninja --log-level=WARNING "${@:4}" \
    -DCMAKE_CXX_COMPILER_LAUNCHER="$(command -v ccache)" >&2
fi

# At a terminal Ninja's count stays on one line. Whatever else it says is a compiler's complaint.
relay() {
  local line
  while IFS= read -r line; do
    if [[ $line == *'Re-checking globbed directories'* || $line == 'ninja: no work to do'* ]]; then
      continue
    elif [[ -t 1 && $line =~ ^\[([0-9]+)/([0-9]+)\] ]]; then
      printf "\r%d:%02d  building Lorimer's tools: %s of %s\033[K" $((SECONDS / 60)) $((SECONDS % 60)) "${BASH_REMATCH[@]:1}"
    else
      printf '%s%s\n' "$erase" "$line"
    fi
  done
  printf %s "$erase"
}
erase=
[[ ! -t 2 ]] || erase=$'\r\033[K'
cmake --build "$folder" --parallel "$jobs" --target "${targets[@]}" | relay >&2
