#!/bin/bash
# Usage: round-list.sh SEED TRIED-FILE
# Debian's source packages that build a C library for outside data, in the order of a seeded hash, without those that
# TRIED-FILE names. Run `apt-get update` first.
#
# A package counts if it builds a lib*-dev in the section libdevel and a shared library, none of its shared libraries
# needs the runtime of another language, and one of their short descriptions has one of the words below.
set -euo pipefail
seed=$1 tried=$2
words='pars(e|er|ing)|de-?cod|codec|compress|format|protocol|interpreter|language|markup|seriali[sz]|archive|read(er|ing)'

apt-cache dumpavail | awk -v RS= -F '\n' -v words="$words" '
  {
    delete field
    for (i = 1; i <= NF; i++) if (colon = index($i, ": ")) field[substr($i, 1, colon - 1)] = substr($i, colon + 2)
    split(field["Source"] == "" ? field["Package"] : field["Source"], source, " ")
    name = source[1]
    if (field["Package"] !~ /^lib/) next
    if (field["Section"] == "libdevel" && field["Package"] ~ /-dev$/) has_headers[name] = 1
    if (field["Section"] != "libs" || field["Depends"] !~ /libc6/) next
    if (field["Depends"] ~ /libstdc\+\+|libgfortran|libgnat|libobjc|libgphobos/) is_not_c[name] = 1
    if (tolower(field["Description"]) ~ words) takes_data[name] = 1
  }
  END { for (name in takes_data) if (name in has_headers && !(name in is_not_c)) print name }' |
  grep --invert-match --line-regexp --fixed-strings --file "$tried" |
  while read -r name; do
    printf '%s %s\n' "$(sha256sum <<<"$seed $name" | cut -c1-16)" "$name"
  done | sort | cut -d' ' -f2
