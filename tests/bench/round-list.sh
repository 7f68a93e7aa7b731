#!/bin/bash
# Usage: round-list.sh SEED TRIED-FILE [c++]
# Debian's source packages that build a C library, or a C++ one, for outside data, in the order of a seeded hash,
# without those that TRIED-FILE names. Run `apt-get update` first.
#
# A package counts if it builds a lib*-dev in the section libdevel and a shared library, none of its shared libraries
# needs the runtime of another language, and one of their short descriptions has one of the words below. It counts
# as C++ if one of them needs libstdc++.
set -euo pipefail
seed=$1 tried=$2 language=${3:-c}
words='pars(e|er|ing)|de-?cod|codec|compress|format|protocol|interpreter|language|markup|seriali[sz]|archive|read(er|ing)'

apt-cache dumpavail | awk -v RS= -F '\n' -v words="$words" -v cxx="$([[ $language == c++ ]] && echo 1 || echo 0)" '
  {
    delete field
    for (i = 1; i <= NF; i++) if (colon = index($i, ": ")) field[substr($i, 1, colon - 1)] = substr($i, colon + 2)
    split(field["Source"] == "" ? field["Package"] : field["Source"], source, " ")
    name = source[1]
    if (field["Package"] !~ /^lib/) next
    if (field["Section"] == "libdevel" && field["Package"] ~ /-dev$/) has_headers[name] = 1
    if (field["Section"] != "libs" || field["Depends"] !~ /libc6/) next
    if (field["Depends"] ~ /libstdc\+\+/) is_cxx[name] = 1
    if (field["Depends"] ~ /libgfortran|libgnat|libobjc|libgphobos/) is_other[name] = 1
    if (tolower(field["Description"]) ~ words) takes_data[name] = 1
  }
  END { for (name in takes_data) if (name in has_headers && !(name in is_other) && (name in is_cxx) == cxx) print name }' |
  grep --invert-match --line-regexp --fixed-strings --file "$tried" |
  while read -r name; do
    printf '%s %s\n' "$(sha256sum <<<"$seed $name" | cut -c1-16)" "$name"
  done | sort | cut -d' ' -f2
