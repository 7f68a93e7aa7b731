#!/usr/bin/env bats
# What takes a proven harness further: seeds from encoders, a wide API, and the causes of what stays unreached.
# shellcheck disable=SC2030,SC2031  # Each test sets its own variables.

load helpers
load generation

# A library of many functions, one of them unsafe, with a secret that no input finds.
wide_library() {
  local folder=$BATS_TEST_TMPDIR/libs/wide number
  mkdir -p "$folder"
  cat >"$folder/wide.h" <<END
typedef struct wide wide;
wide* wide_parse(const char* text);
void wide_free(wide* doc);
/* This function is unsafe. */
int wide_draw(wide* doc, char* unbounded);

END
  cat >"$folder/wide.c" <<END
#include <stdlib.h>
#include "wide.h"
struct wide { unsigned value; };
static int secret(wide* doc) { return doc->value > 7 ? 1 : 2; }
wide* wide_parse(const char* text) {
  if (text[0] == 0) return NULL;
  wide* doc = calloc(1, sizeof *doc);
  doc->value = (unsigned char)text[0];
  if (doc->value * doc->value == 3) secret(doc);
  return doc;
}
void wide_free(wide* doc) { free(doc); }
int wide_draw(wide* doc, char* unbounded) { if (doc->value) unbounded[doc->value] = 0; return 0; }
END
  for number in {10..79}; do
    echo "int wide_look$number(wide* doc);" >>"$folder/wide.h"
    echo "int wide_look$number(wide* doc) { if (doc->value & 1) return $number; return 0; }" >>"$folder/wide.c"
  done
}

@test "a decoder is seeded with what the project's encoder wrote" {
  lorimer_make pipeline PROJECT=seal SOURCE="$LIBS/shapes/seal"
  H=$WORKDIR/seal/harnesses/seal_decode
  assert_json "$H/harness.json" '.encoders == ["seal_encode"]'
  assert_json "$H/trial.json" '.accepted_seeds > 0'
  assert_reached unseal
}

@test "one harness calls all of seventy functions" {
  wide_library
  analyse "$BATS_TEST_TMPDIR/libs/wide"
  prove wide_parse
  assert_part "$H/coverage.json" .functions.reached 'map(select(contains("wide_look"))) | length == 70'
}

@test "what stays unreached is listed with its cause" {
  wide_library
  lorimer_make pipeline PROJECT=wide SOURCE="$BATS_TEST_TMPDIR/libs/wide"
  cause_of() { echo ".unreached[] | select(.function | endswith(\"$1\")) | .cause | contains(\"$2\")"; }
  assert_json "$WORKDIR/wide/summary.json" "$(cause_of secret 'wide_parse runs, but no input leads it there')"
  assert_json "$WORKDIR/wide/summary.json" "$(cause_of wide_draw 'its comment says')"
}

@test "a call that fails only in the long trial is gone from the emitted harness" {
  wide_library
  sed -i 's/^int wide_look10.*/int wide_look10(wide* doc) { if (parsed > 30000) abort(); return doc->value; }/
    s/^wide\* wide_parse.*/static long parsed;\n& parsed++;/' "$BATS_TEST_TMPDIR/libs/wide/wide.c"
  emitted=$WORKDIR/worn/oss-fuzz/wide_parse_fuzzer.c
  lorimer_make pipeline PROJECT=worn SOURCE="$BATS_TEST_TMPDIR/libs/wide" EFFORT=0
  grep -q wide_look10 "$emitted"

  lorimer_make pipeline PROJECT=worn
  assert_json "$WORKDIR/worn/harnesses/wide_parse/result.json" '.endured and (.left_out | map(split(":")[0])) == ["wide_look10"]'
  run -1 grep -q wide_look10 "$emitted"
}
