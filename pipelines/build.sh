#!/bin/bash
# Usage: build.sh JOBS TARGET [FOLDER CMAKE-OPTION...]
# Brings one of CMake's targets up to date, by default in build/. Silent when there is nothing to do.
set -euo pipefail
jobs=$1 target=$2 folder=${3:-build}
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
cmake --build "$folder" --parallel "$jobs" --target "$target" |
  sed --unbuffered '/Re-checking globbed directories/d; /^ninja: no work to do/d' >&2
