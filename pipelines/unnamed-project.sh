#!/bin/bash
# Usage: unnamed-project.sh WORKDIR SOURCE
# Prints the PROJECT for a command that names none. With an empty SOURCE it is that of the present folder, and
# a second word is the SOURCE to give, if any. Prints nothing if the folder is no C project's.
set -euo pipefail
shopt -s nullglob extglob
export LC_ALL=C
workdir=$1 source=$2
root=$(realpath "$(dirname "$0")/..")

name_after() {
  local name=${1%%+(/)}
  name=${name##*[/:]}
  name=${name%%.@(git|zip|tgz|tar|tar.*)}
  name=${name,,}
  name=${name//+([^a-z0-9_])/-}
  name=${name#-}
  name=${name%-}
  [[ $name != @(|dataset|evaluations) ]] || name=${name:+$name-}project
  echo "${name:0:64}"
}

is_project_folder() {
  [[ ! . -ef $root && ! . -ef ${HOME:-/} && ! -e pipelines/generate.sh ]] || return
  local signs=({.,src,source,lib,include}/*.[ch] @(CMakeLists.txt|configure|configure.ac|meson.build))
  [[ ! -e Makefile && ! -e .git ]] || signs+=(*/*.[ch] */*/*.[ch])
  ((${#signs[@]} > 0))
}

# The project that was last made from this folder, whatever it was called.
earlier_name() {
  local file newest=
  for file in "$workdir"/*/settings/source.json; do
    if grep --quiet --fixed-strings "\"source\": \"$(pwd -P)\"" -- "$file" && [[ $file -nt $newest ]]; then newest=$file; fi
  done
  [[ -n $newest ]] && basename -- "${newest%/settings/source.json}"
}

if [[ -d $source ]]; then
  name_after "$(realpath -- "$source")"
elif [[ -n $source ]]; then
  name_after "$source"
elif name=$(earlier_name); then
  # Only a project outside the dataset remembers its SOURCE, and forgets its RECIPE when given one.
  if [[ -e $root/datasets/$name.yaml ]]; then echo "$name ."; else echo "$name"; fi
elif is_project_folder; then
  echo "$(name_after "$(pwd -P)") ."
fi
