#!/usr/bin/env bats
# `record` on the clients of tests/libs/tape.

load helpers

setup_file() {
  export W=$BATS_FILE_TMPDIR/tape
  "$BIN/fetch" "$W" --project tape --source "$LIBS/tape"
  "$BIN/prepare" "$W"
  "$BIN/facts" "$W/project.json" -o "$W/facts.json"
  "$BIN/record" "$W/facts.json" -o "$W/traces.json"
}

# Usage: assert_calls CLIENT JQ-CONDITION
# Of the calls of the client's first trace.
assert_calls() {
  assert_json "$W/traces.json" "first(.traces[] | select(.client == \"$1\")).calls | $2"
}

# Usage: assert_call FUNCTION JQ-CONDITION
assert_call() {
  assert_calls tests/test_reading.c "first(.[] | select(.function == \"$1\")) | $2"
}

# Usage: document_of BYTES
document_of() {
  basename "$(grep --files-with-matches --line-regexp --fixed-strings -- "$1" "$W"/recorded/*)"
}

@test "arguments have their numbers, extents, variables and documents" {
  assert_call tape_open ".arguments | (.[0] | .kind == \"stack\" and .extent == 64
    and .document == \"$(document_of TAPEabcdefghij)\") and .[1].number == 14 and .[2].global == \"tape_wide\""
}

@test "a handle keeps its identity from its maker to its release, past a longjmp" {
  # shellcheck disable=SC2016  # The variable is jq's.
  assert_calls tests/test_reading.c '.[0].result as $made | $made.kind == "library-heap" and
    (.[] | select(.function == "tape_close").arguments[0] | .identity == $made.identity and .released)'
  assert_call tape_skip '.jumped and (.arguments[0].released | not)'
}

@test "a loop keeps three turns and its last, and none of the library's own calls" {
  assert_calls tests/test_reading.c 'map(select(.function == "tape_next")) |
    map(.result.number) == [97, 98, 99, -1] and (map(.site) | unique | length) == 1'
}

@test "a public structure shows its fields before and after" {
  assert_call tape_scan ".arguments[0] | (.before | map(.name) == [\"next\", \"left\"]
    and .[0].text == \"axbxcx\" and .[0].document == \"$(document_of axbx)\")
    and (.after | map(.number // 0) == [0, 0, 2])"
}

@test "variadic arguments arrive, and a method is recorded" {
  assert_call tape_sum '.arguments | map(.number) == [9]'
  assert_call tape_deck_play '.arguments[1].number == 21 and .result.number == 42'
}

@test "each thread is a trace, and what a callback is handed is a document" {
  assert_json "$W/traces.json" '[.traces[] | select(.client == "tests/test_threads.c").calls |
    map(.arguments[0].text)] == [["left"], ["right"]]'
  assert_json "$W/traces.json" '.callbacks[0].calls[0].function == "tape_sum"'
  assert_json "$W/traces.json" "any(.documents[]; .file == \"$(document_of TAPEright)\" and .written)"
}

@test "a tool is given what another client wrote, and a place for its output" {
  assert_calls tools/tapecat.c 'map(.function) == ["tape_open", "tape_next", "tape_close"]'
}

@test "a client that crashes or never ends keeps its trace, and one that gives none says why" {
  assert_calls tests/test_stale.c 'map(.function) == ["tape_open", "tape_close"]'
  assert_calls tests/test_endless.c 'length == 4'
  assert_json "$W/traces.json" '.clients | map({(.source): .problem}) | add |
    .["tests/test_waiting.c"] == "hangs" and (.["tests/test_foreign.c"] | contains("no_such_framework.h"))'
}

@test "clients write only into a copy, and a second run gives the same bytes" {
  grep -qr 'left behind' "$W/recorded"
  assert_equal "$(find "$W" -name litter.txt)" ""
  cp -r "$W/recorded" "$BATS_TEST_TMPDIR/first"
  "$BIN/record" "$W/facts.json" | cmp - "$W/traces.json"
  diff -r "$W/recorded" "$BATS_TEST_TMPDIR/first"
}

@test "recorded documents enter the seed pool" {
  "$BIN/seeds" "$W/project.json"
  assert_json "$W/seed-pool/index.json" "any(.candidates[]; .kind == \"recorded\" and .file == \"$(document_of TAPEright)\")"
}

@test "a tool's options give the format's variants, from its standard output" {
  W=$BATS_TEST_TMPDIR/note
  "$BIN/fetch" "$W" --project note --source "$LIBS/filter"
  "$BIN/prepare" "$W"
  "$BIN/facts" "$W/project.json" -o "$W/facts.json"
  "$BIN/record" "$W/facts.json" -o "$W/traces.json"
  assert_equal "$(grep --no-filename --only-matching '^NOTE.' "$W"/recorded/* | sort | xargs)" "NOTE1 NOTE2 NOTE9"
}

@test "a client gets the system's library that the build never links, unless that is a copy of the project" {
  W=$BATS_TEST_TMPDIR/work
  mkdir -p "$BATS_TEST_TMPDIR/tree/tests" && cd "$BATS_TEST_TMPDIR/tree"
  # libarchive has this function too, and libcurl has not.
  echo 'int archive_version_number(void);' >own.h
  echo 'int archive_version_number(void) { return 7; }' >own.c
  for name in curl_version archive_version_string; do
    echo "#include \"own.h\"
char* $name(void);
int main(void) { return !$name() || archive_version_number() != 7; }" >"tests/test_$name.c"
  done
  "$BIN/fetch" "$W" --project own --source .
  "$BIN/prepare" "$W"
  "$BIN/facts" "$W/project.json" -o "$W/facts.json"
  "$BIN/record" "$W/facts.json" -o "$W/traces.json"
  assert_calls tests/test_curl_version.c 'map(.function) == ["archive_version_number"]'
  assert_json "$W/traces.json" '.clients[0] | .source == "tests/test_archive_version_string.c" and (.problem | contains("127"))'
}
