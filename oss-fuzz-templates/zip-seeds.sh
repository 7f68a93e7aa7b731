#!/bin/bash
# Run in the top folder of the sources. Makes $OUT/<target>_seed_corpus.zip for each [target] of
# $SRC/seeds.txt. A line there is one seed, and its pieces stand between tabs:
#
#   file:PATH                 a file of the sources
#   part:OFFSET:LENGTH:PATH   some bytes of one
#   text:BYTES                with \n and \xHH, as a PATH may have too
#   zeros:COUNT
#
# A seed is left out if the sources no longer have its file.
set -euo pipefail
export LC_ALL=C
folder=$(mktemp -d "$WORK/seeds.XXXXXX")

# Usage: print_sample PATH [OPERAND-OF-DD...]
print_sample() {
  local file
  printf -v file '%b' "$1"
  [[ -f $file ]] || return 1
  if [[ $file == *.uu ]]; then
    perl -ne 'last if /^end\r?$/; print unpack "u", $_ if $begun; $begun ||= /^begin /' <"$file" >"$folder.decoded"
    file=$folder.decoded
  fi
  dd if="$file" bs=64K iflag=skip_bytes,count_bytes status=none "${@:2}"
}

print_seed() {
  local piece spaces offset length
  for piece; do
    case $piece in
      file:*) print_sample "${piece#*:}" || return ;;
      part:*)
        IFS=: read -r _ offset length _ <<<"$piece"
        print_sample "${piece#*:*:*:}" skip="$offset" count="$length" || return
        ;;
      text:*) printf '%b' "${piece#*:}" ;;
      zeros:*)
        printf -v spaces '%*s' "${piece#*:}" ''
        printf '%b' "${spaces// /'\0'}"
        ;;
      *)
        echo "$SRC/seeds.txt:$number: a piece must start with file:, part:, text: or zeros:" >&2
        exit 1
        ;;
    esac
  done
}

number=0
target=
while IFS=$'\t' read -ra pieces || ((${#pieces[@]} > 0)); do
  number=$((number + 1))
  case ${pieces[0]:-#} in
    '#'*) ;;
    '['*']')
      target=${pieces[0]:1:-1}
      mkdir -p "$folder/$target"
      ;;
    *) print_seed "${pieces[@]}" >"$folder/$target/$number" || rm "$folder/$target/$number" ;;
  esac
done <"$SRC/seeds.txt"

find "$folder" -mindepth 1 -type d -not -empty -printf '%f\n' | while read -r target; do
  zip -qjr "$OUT/${target}_seed_corpus.zip" "$folder/$target"
done
rm -rf "$folder" "$folder.decoded"
