#!/usr/bin/env bats
# Wrong answers, on the libraries of tests/libs/promises/: which promises are assumed, and a bug against each.

load helpers
load generation

# Usage: generate_for LIBRARY [MARK STATEMENT]
generate_for() {
  cd "$BATS_TEST_TMPDIR" || return
  cp -r "$LIBS/promises/$1" "$1"
  (($# == 1)) || sed --in-place "s|^.*// $2\$|$3|" "$1/$1.c"
  W=$WORKDIR/$1-$BATS_TEST_NUMBER
  run -0 lorimer_make pipeline PROJECT="${W##*/}" SOURCE="$1"
}

# Usage: assert_checked ID [WORDS]
# Without words, the harness has no check.
assert_checked() {
  assert_equal "$(jq --raw-output '.check.otherwise // ""' "$W/harnesses/$1/stage3.json")" "${2-}"
}

assert_no_finding() {
  run -0 lorimer_make fuzz PROJECT="${W##*/}" DURATION=1s SANITIZERS=address
  assert_json "$W/findings.json" '.findings == [] and .not_reproduced == []'
}

# Usage: assert_wrong_answer LIBRARY FUNCTION DOCUMENT
# The document in the corpus makes this independent of how busy the machine is.
assert_wrong_answer() {
  local target=$2_fuzzer
  mkdir -p "$W/corpus/$target"
  { printf '%s' "$3" && head -c "$(jq .trailer "$W/oss-fuzz/$target.json")" /dev/zero; } >"$W/corpus/$target/trigger"
  run -2 lorimer_make fuzz PROJECT="${W##*/}" DURATION=1s SANITIZERS=address
  assert_part "$W/findings.json" '[.findings[] | [.verdict, .kind, .function, .reproducer != ""]]' \
    ". == [[\"bug\", \"wrong-answer\", \"$2\", true]]"
  cp "$LIBS/promises/$1/$1.c" "$1/"
  run -0 lorimer_make replay PROJECT="${W##*/}"
  assert_json "$W/findings.json" '[.findings[].status] == ["fixed"]'
}

@test "an exact codec is held to its round trip, and neither a lossy one nor the decoder is" {
  generate_for runs
  assert_checked runs_pack "runs_unpack does not give back what runs_pack was given"
  assert_checked runs_squeeze
  assert_checked runs_unpack
  assert_no_finding
}

@test "a count that wraps round is one bug" {
  generate_for runs LONGEST '    const size_t longest = 256;'
  assert_wrong_answer runs runs_pack "$(printf 'a%.0s' {1..256})"
}

@test "a stream is held to the answers that do not depend on its pieces" {
  generate_for lines
  assert_checked lines_feed "lines_feed answers otherwise in pieces than at once"
  assert_no_finding
}

@test "state that is lost between two pieces is one bug" {
  generate_for lines CARRY '  char last = 0;'
  assert_wrong_answer lines lines_feed $'a\r\nb'
}

@test "a printer is held to what it wrote, and a pretty-printer is not" {
  generate_for quote
  assert_checked quote_parse "what quote_print wrote changes when quote_parse reads it back"
  assert_no_finding
}

@test "no answer is owed when an allocation fails" {
  generate_for quote
  grep --quiet 'fuzz_expect(' "$W/oss-fuzz/quote_parse_fuzzer.c"
  run -0 lorimer_make fuzz PROJECT="${W##*/}" DURATION=1s SANITIZERS=allocation
  assert_json "$W/findings.json" '.findings == [] and .not_reproduced == []'
}

@test "a letter that is not escaped is one bug" {
  generate_for quote ESCAPE '    if (letter == 34) text[size++] = 92;'
  assert_wrong_answer quote quote_parse '"a\\b"'
}
