#!/usr/bin/env bats
# Generation on a library whose public names are noise.

load helpers

setup_file() {
  local library=$BATS_FILE_TMPDIR/pairs
  cp -r "$LIBS/pairs" "$library"
  # One function's name is pasted together, and one parameter has the name of a function of the C library.
  echo 'int pairs_pasted(void); long pairs_later(long time);' >>"$library/include/pairs/pairs.h"
  cat >>"$library/src/pairs.c" <<END
#include <time.h>
#define DEFINE(name) int pairs_##name(void) { return 0; }
DEFINE(pasted)
long pairs_later(long time) { return time / 2; }
END
  lorimer_make blind PROJECT=pairs SOURCE="$library" DURATION=2s EFFORT=0
}

@test "every public name that can be is renamed, in the clients too, and the comments are gone" {
  assert_json "$WORKDIR/blind/pairs/blind.json" '.kept_functions == ["pairs_pasted"] and (.renamed | has("pairs_parse"))'
  cd "$WORKDIR/blind/pairs/source"
  run -1 grep -rE 'pairs_(parse|free|later)|/\*|long time' include src examples
  grep -q "$(jq -r .renamed.pairs_parse ../blind.json)" examples/count.c
}

@test "a small library keeps nine tenths of its branches" {
  assert_json "$WORKDIR/blind/pairs/blind.json" '.share >= 0.9 and .blind.generation.outcome == "deep"'
}
