#!/bin/bash
# Usage: build.sh JOBS TARGET
# Brings one of CMake's targets up to date in build/. Silent when there is nothing to do.
set -euo pipefail
jobs=$1 target=$2
cd "$(dirname "$0")/.."

# Ninja does not expect a second Ninja in its folder.
mkdir -p build
exec {lock}>build/.lock
flock "$lock"

# With relative paths in its keys, ccache serves checkouts in other folders too.
export CCACHE_BASEDIR=$PWD CCACHE_NOHASHDIR=1
unset MAKEFLAGS

if [[ ! -f build/build.ninja ]]; then
  echo "Building Lorimer's tools. The first time, this takes some minutes." >&2
  CC=clang CXX=clang++ cmake -S . -B build -G Ninja --log-level=WARNING \
    -DCMAKE_CXX_COMPILER_LAUNCHER="$(command -v ccache)" >&2
fi
cmake --build build --parallel "$jobs" --target "$target" |
  sed --unbuffered '/Re-checking globbed directories/d; /^ninja: no work to do/d' >&2
