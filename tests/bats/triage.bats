#!/usr/bin/env bats
# Triage of planted bugs and of deliberately wrong harnesses, from tests/libs/bugs/.

load helpers
load bugs

setup_file() {
  prepare_bugs
}

# Usage: triage HARNESS DOCUMENT...
# Each document gets a trailer of zeros. Makes $FINDINGS.
triage() {
  local inputs=$BATS_TEST_TMPDIR/$1 number=0
  install_harness "$1"
  mkdir "$inputs"
  for document in "${@:2}"; do
    { printf %s "$document" && head -c "$(jq .trailer "$FOLDER/harness.json")" /dev/zero; } >"$inputs/$((number++))"
  done
  FINDINGS=$BATS_TEST_TMPDIR/$1.out/findings.json
  "$BIN/triage" "$BUGS" "$1" --inputs "$inputs" -o "$FINDINGS"
}

@test "each planted bug is one finding, with its verdict, a small input and a program that shows it" {
  triage planted PHEAP-one-long-tail PHEAP-two PHEAP3 PFREE-tail PLEAK-a PLEAK-bb PLOOP-x PFINE
  assert_json "$FINDINGS" '[.findings[] | [.verdict, .kind, .function, .count]] | sort == [
    ["bug", "heap-buffer-overflow", "overflow_table", 3], ["bug", "heap-use-after-free", "planted_sum", 1],
    ["bug", "leak", "lose_table", 2], ["resource", "timeout", "spin", 1]]'
  assert_json "$FINDINGS" '(.not_reproduced | length) == 1 and (.not_reproduced[0] | endswith("/7"))'

  cd "${FINDINGS%/*}"
  while read -r kind input program report; do
    assert_equal "$(tr -d '\0' <"$input" | wc -c)" 5
    clang -g -fsanitize=address -I "$LIBS/bugs/library" "$program" "$LIBS/bugs/library/planted.c" -o show
    run ! ./show
    assert_output_has "$kind"
    grep -q "^# $kind in " "$report"
  done < <(jq -r '.findings[] | select(.verdict == "bug") | "\(.kind) \(.input) \(.reproducer) \(.report)"' findings.json)
}

@test "no terminator, an overstated capacity and input as a format are the harness's faults" {
  triage unterminated 'NOTE:a=1;'
  assert_json "$FINDINGS" '[.findings[].verdict] == ["harness"]'
  triage overstated 'NOTE:a=1;b=2;c=3;'
  assert_json "$FINDINGS" '[.findings[].verdict] == ["harness"]'
  triage as_format 'NOTE:a=%s%s%s%s%s%s%s%n;'
  assert_json "$FINDINGS" '[.findings[].verdict] == ["harness"]'
}

@test "a call that is handed a part of the object that it changes shows no bug" {
  triage aliased 'NOTE:again'
  assert_json "$FINDINGS" '[.findings[].verdict] == ["unclear"] and
    any(.findings[0].evidence[]; contains("that this very call releases"))'
}

@test "an input that fails only on its second run is a finding, in doubt" {
  triage recalling Warm
  assert_json "$FINDINGS" '[.findings[] | [.verdict, .function]] == [["unclear", "planted_recall"]] and .not_reproduced == []'
  assert_json "$FINDINGS" '.findings[0].evidence | any(contains("after another run"))'
}

@test "an overrun of the harness's memory is in doubt if its length was a guess" {
  mkdir "$BATS_TEST_TMPDIR/inputs"
  printf 'POVER\1\0' >"$BATS_TEST_TMPDIR/inputs/one"
  for expected in false:bug true:unclear; do
    install_harness planted ".calls[].guessed_length = ${expected%:*}"
    "$BIN/triage" "$BUGS" planted --inputs "$BATS_TEST_TMPDIR/inputs" -o "$BATS_TEST_TMPDIR/out/findings.json"
    assert_json "$BATS_TEST_TMPDIR/out/findings.json" "[.findings[].verdict] == [\"${expected#*:}\"]"
  done
}

@test "an overrun is no bug if the only length belongs to another buffer" {
  triage apart '!!!!'
  assert_json "$FINDINGS" '[.findings[].verdict] == ["unclear"] and
    any(.findings[0].evidence[]; contains("that of the next argument"))'
}

@test "an overrun is no bug if the number after the memory allows it, whatever the one before says" {
  triage misplaced 'abc'
  assert_json "$FINDINGS" '[.findings[].verdict] == ["unclear"] and
    any(.findings[0].evidence[]; contains("the number that follows the memory"))'
}

@test "a double release is the harness's fault, and becomes one lesson" {
  install_harness released_twice
  mkdir "$FOLDER/crashes"
  { printf 'NOTE:a=1;' && head -c "$(jq .trailer "$FOLDER/harness.json")" /dev/zero | tr '\0' '\5'; } >"$FOLDER/crashes/one"
  for _ in 1 2; do
    "$BIN/triage" "$BUGS" released_twice -o "$BATS_TEST_TMPDIR/findings.json"
  done
  assert_json "$BATS_TEST_TMPDIR/findings.json" '[.findings[] | [.verdict, .reproducer]] == [["harness", ""]]'
  assert_json "$FOLDER/lessons.json" '[.failures[].suspects[0]] == ["note_attach"]'
}

@test "a read past the first document's terminator is a bug, though a second document follows" {
  BUGS=$BATS_TEST_TMPDIR/quoting
  "$BIN/fetch" "$BUGS" --project quoting --source "$LIBS/bugs/quoting"
  "$BIN/prepare" "$BUGS"
  install_harness two_documents '.separator = "|"'
  mkdir "$FOLDER/crashes"
  printf '%s' 'a long text that ends in \|and more' >"$FOLDER/crashes/one"
  "$BIN/triage" "$BUGS" two_documents -o "$BUGS/findings.json"
  assert_json "$BUGS/findings.json" '[.findings[].verdict] == ["bug"]'
}
