#!/bin/bash
# Usage: analysis-scale.sh [MODULES]
# Time and memory of the steps from facts to triplet on a made-up library, and on one ten times as large.
set -euo pipefail
modules=${1:-40}
bin=$(realpath "$(dirname "$0")/../../build/bin")
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT

# Each module is an object with a parser, a destructor and twenty functions that call one another.
write_library() {
  local module number
  mkdir -p "$1"
  for ((module = 0; module < $2; ++module)); do
    {
      echo "typedef struct m${module}_doc m${module}_doc;"
      echo "m${module}_doc* m${module}_parse(const unsigned char* data, unsigned long size);"
      echo "void m${module}_free(m${module}_doc* doc);"
      for ((number = 1; number <= 20; ++number)); do echo "int m${module}_step$number(m${module}_doc* doc, int level);"; done
    } >>"$1/big.h"
    {
      echo "struct m${module}_doc { int value; };"
      echo "m${module}_doc* m${module}_parse(const unsigned char* data, unsigned long size) {"
      echo "  return size > 0 && data[0] == 1 ? calloc(1, sizeof(m${module}_doc)) : 0; }"
      echo "void m${module}_free(m${module}_doc* doc) { free(doc); }"
      echo "static int m${module}_step0(m${module}_doc* doc, int level) { return doc->value + level; }"
      for ((number = 1; number <= 20; ++number)); do
        echo "int m${module}_step$number(m${module}_doc* doc, int level) {"
        echo "  if (level > $number) doc->value++; return m${module}_step$((number - 1))(doc, level); }"
      done
    } >>"$1/body"
  done
  printf '#include <stdlib.h>\n#include "big.h"\n' | cat - "$1/body" >"$1/big.c"
  rm "$1/body"
}

echo '| Public functions | Seconds | Peak MB |'
echo '|--:|--:|--:|'
for count in "$modules" $((10 * modules)); do
  work=$folder/work$count
  write_library "$folder/$count/big" "$count"
  "$bin/fetch" "$work" --project big --source "$folder/$count/big" 2>/dev/null
  "$bin/prepare" "$work" 2>/dev/null
  # shellcheck disable=SC2016  # The inner shell expands them.
  /usr/bin/time --output "$work/cost" --format '%e %M' bash -ec 'cd "$1"; "$0/facts" project.json -o facts.json 2>/dev/null
    "$0/record" facts.json -o traces.json; "$0/seeds" project.json; "$0/probe" facts.json -o contracts.json
    "$0/label" facts.json -o labels.json; "$0/sfg" labels.json -o sfg.json; "$0/triplet" sfg.json -o triplets.json' "$bin" "$work"
  awk -v functions=$((22 * count)) '{ printf "| %d | %.2f | %.0f |\n", functions, $1, $2 / 1024 }' "$work/cost"
done
