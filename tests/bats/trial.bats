#!/usr/bin/env bats
# The trial on right and wrong harnesses for the libraries in tests/libs/bugs/.
# shellcheck disable=SC2016  # A $ in a script for sed is the last line.

load helpers
load bugs

setup_file() {
  prepare_bugs
}

# Usage: assert_rejected HARNESS REASON FIRST-SUSPECT WORDS-OF-THE-DETAIL
assert_rejected() {
  install_harness "$1"
  run -1 "$BIN/trial" "$FOLDER"
  assert_json "$FOLDER/trial.json" ".failure | .reason == \"$2\" and (.suspects[0] // \"\") == \"$3\""
  assert_json "$FOLDER/trial.json" ".failure.detail | contains(\"$4\")"
}

@test "a right harness is proven, with seeds, a dictionary and coverage, the same each time" {
  install_harness right '.tokens = ["NOTE:", "a\\x00\"b"]'
  "$BIN/trial" "$FOLDER" >"$BATS_TEST_TMPDIR/first.json"
  assert_json "$FOLDER/trial.json" '.failure == null and .crashes == [] and .accepted_seeds >= 3'
  assert_json "$FOLDER/coverage.json" '.functions.reached | index("note_print") and (index("note_save") | not)'
  assert_equal "$(cat "$FOLDER/harness.dict")" $'"NOTE:"\n"a\\x00\\x22b"'
  grep -qr 'NOTE:a=1;b=2;c=3;' "$FOLDER/seeds"

  # Each seed is a document of the pool followed by a trailer: none was found by fuzzing.
  for seed in "$FOLDER"/seeds/*; do
    md5sum "$BUGS"/seed-pool/* | grep -q "$(head -c -4 "$seed" | md5sum | cut -d ' ' -f 1)"
  done
  "$BIN/trial" "$FOLDER" | diff - "$BATS_TEST_TMPDIR/first.json"
}

@test "a crash that needs particular bytes is saved, and its harness kept" {
  install_harness planted '.tokens = ["HEAP"]'
  "$BIN/trial" "$FOLDER"
  assert_json "$FOLDER/trial.json" '.failure == null and (.crashes | length > 0)'
  grep -qE '^P(HEAP|LEAK|FREE|OVER|LOOP)' "$FOLDER"/crashes/*
}

@test "an input in suspects/ is judged" {
  install_harness planted
  mkdir "$FOLDER/suspects"
  printf 'POVER-suspect\1\0' >"$FOLDER/suspects/one"
  "$BIN/trial" "$FOLDER"
  grep -q POVER-suspect "$FOLDER"/crashes/*
}

@test "methods and functions in a header are matched to their described calls" {
  install_harness methods '.isf = "note_reader_open" | .calls += [{function: .isf, line: 8},
    {function: "note_reader_close", line: 12, after_success: true}]'
  "$BIN/trial" "$FOLDER"
  assert_json "$FOLDER/trial.json" '.accepted_seeds > 0 and
    (.calls | keys) == ["note_is_single", "note_reader", "note_reader_close", "note_reader_open"]'
}

@test "a macro is told from a direct call of its function" {
  assert_rejected macro dead-call note_parse "accepted: note_parse"
  assert_json "$FOLDER/trial.json" '.failure.lines == [9] and (.calls | has("note_load"))'
}

@test "code that does not build" {
  assert_rejected misspelt compile-error note_parse "undeclared identifier 'length'"
  assert_rejected unlinked link-error note_missing "undefined symbol"
}

@test "text without a terminator" {
  assert_rejected unterminated crash note_parse_text "heap-buffer-overflow (READ"
}

@test "an overstated capacity" {
  assert_rejected overstated crash note_render "told of 16 more bytes"
  assert_json "$FOLDER/trial.json" '.failure | .argument == 2 and (.document | startswith("4e4f54453a"))'
}

@test "a double release names the optional call that took the object over" {
  assert_rejected released_twice crash note_attach "heap-use-after-free"
  assert_json "$FOLDER/trial.json" '.failure.suspects | index("note_free") and index("note_parse")'
}

@test "input as a format" {
  assert_rejected as_format crash note_log "takes for a format"
}

@test "a null argument" {
  assert_rejected null_argument crash note_count "argument 1 of note_count was null"
  assert_json "$FOLDER/trial.json" '.failure.argument == 1'
}

@test "an assertion on an argument names the line" {
  assert_rejected bad_index crash note_key "index < n->count"
  assert_json "$FOLDER/trial.json" ".failure.lines[0] == $(grep -n 'note_key(n, 9)' "$FOLDER/harness.c" | cut -d : -f 1)"
}

@test "a result that is never released" {
  assert_rejected leaky leak note_print "handed the memory to the harness"
}

@test "a loop without end" {
  assert_rejected endless hang note_next "has no bound"
}

@test "too much memory" {
  assert_rejected greedy out-of-memory note_reserve "the empty document fails"
}

@test "exit" {
  assert_rejected exiting exits note_require "called exit"
}

@test "a way in that never runs" {
  assert_rejected never_enters entry-not-run note_parse "led to a call of note_parse"
}

@test "only the length is used" {
  assert_rejected length_only input-ignored note_fits "all documents of one length"
}

@test "a wrong test of success" {
  assert_rejected inverted samples-refused note_check "inverted"
  assert_rejected never_succeeds samples-refused note_check "no input passes"
}

@test "dead calls are listed together, after all else is written" {
  assert_rejected dead dead-call note_key "note_key, note_next"
  assert_json "$FOLDER/trial.json" '.branches > 0 and .seeds > 0'
}

@test "memory or descriptors that grow" {
  assert_rejected growing grows note_remember "more memory"
  assert_rejected descriptors grows note_parse "more descriptors"
}

@test "state carried from one input to the next" {
  assert_rejected locking state-carried note_lock "after another input"
}

@test "a file, a process or a socket" {
  assert_rejected saving side-effect note_save "wrote the file saved.note"
  assert_rejected spawning side-effect note_edit "started a process"
  assert_rejected listening side-effect note_listen "opened a socket"
}

@test "an incompatible pointer in a harness is an error, as it is for a current clang" {
  install_harness right . '$a long *mismatch(char *text) { return text; }'
  run -1 "$BIN/trial" "$FOLDER"
  assert_json "$FOLDER/trial.json" '.failure | .reason == "compile-error" and (.detail | contains("incompatible pointer"))'
  install_harness right . '$a char *unqualified(const char *text) { return text; }'
  "$BIN/trial" "$FOLDER"
}
