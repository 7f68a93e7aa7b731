#!/bin/bash
# Usage: copy.sh PREFIX
# Installs PREFIX/bin/lorimer, and PREFIX/lib/lorimer in the shape of a built checkout, since the tools
# look for their resources two folders above themselves. The result can be moved.
set -euo pipefail
root=$(realpath "$(dirname "$0")/../..")
prefix=$(realpath --canonicalize-missing -- "$1")
home=$prefix/lib/lorimer
umask 022

if [[ -e $home && ! -f $home/pipelines/generate.sh ]] || [[ -e $home/CMakeLists.txt ]]; then
  echo "$home is in the way: it is not an installation of Lorimer" >&2
  exit 1
fi

cd "$root"
shopt -s nullglob
rm -rf "$home.part"
mkdir -p "$home.part"
cp --recursive --parents --target-directory "$home.part" \
  Makefile LICENSE pipelines configs datasets docs schemas ./*templates tools/finetune build/bin build/lib/*
rm -r "$home.part"/pipelines/{develop.mk,build.sh,test.sh,install}
chmod -R a+rX "$home.part"

rm -rf "$home"
mv "$home.part" "$home"
install -D pipelines/install/lorimer "$prefix/bin/lorimer"
echo "Installed $prefix/bin/lorimer" >&2
