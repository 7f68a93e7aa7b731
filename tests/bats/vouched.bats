#!/usr/bin/env bats
# Trial and triage where the author vouches for every call, on tests/libs/bugs/library/shelf.c.

load helpers
load bugs

setup_file() {
  prepare_bugs
}

# Findings outlive their harness.
setup() {
  rm -rf "$BUGS/findings.json" "$BUGS/findings"
}

# Usage: vouch HARNESS SED-SCRIPT
vouch() {
  install_harness "$1" '.calls[].vouched = true' "$2"
}

# Usage: assert_findings JSON, a sorted list of [verdict, kind, function]
assert_findings() {
  "$BIN/triage" "$BUGS" "${FOLDER##*/}"
  assert_json "$BUGS/findings.json" "[.findings[] | [.verdict, .kind, .function]] | sort == $1"
}

# Usage: assert_not_blamed_on_library REASON
assert_not_blamed_on_library() {
  run -1 "$BIN/trial" "$FOLDER"
  assert_json "$FOLDER/trial.json" ".failure.reason == \"$1\""
  assert_findings '[]'
}

# Usage: build_fuzzer FLAG...
build_fuzzer() {
  cd "$BATS_TEST_TMPDIR" || return
  clang -g -fsanitize=address,fuzzer -Wall -Werror "$@" -I "$LIBS/bugs/library" "$FOLDER/harness.c" \
    "$LIBS/bugs/library/shelf.c" -o fuzzer
}

@test "a leak on the empty document is a bug, and is stepped round alone" {
  vouch shelved s/shelf_read/shelf_read_losing/
  mkdir "$FOLDER/suspects"
  printf 'NOTE:lose~\0\0\0\0' >"$FOLDER/suspects/other"
  "$BIN/trial" "$FOLDER" --detours >/dev/null
  assert_json "$FOLDER/trial.json" '.accepted_seeds > 0 and
    [.detours[] | [.kind, .function, .call]] == [["leak", "make_shelf", "shelf_read_losing"]]'

  cp "$FOLDER/harness.c" "$BATS_TEST_TMPDIR/once.c"
  "$BIN/trial" "$FOLDER" --detours >/dev/null
  cmp "$FOLDER/harness.c" "$BATS_TEST_TMPDIR/once.c"
  assert_findings '[["bug", "leak", "lose_more"], ["bug", "leak", "make_shelf"]]'

  build_fuzzer
  ./fuzzer -runs=5000 -max_len=8
  ASAN_OPTIONS=symbolize=0 ./fuzzer -runs=100 -max_len=8
  run ! ./fuzzer -runs=2 "$FOLDER/suspects/other"
  assert_output_has lose_more
  build_fuzzer -DFUZZ_SHOW_KNOWN_FAULTS
  run ! ./fuzzer -runs=100 -max_len=8
  assert_output_has make_shelf
}

@test "the same leak fails a harness for which nobody vouches" {
  install_harness shelved . s/shelf_read/shelf_read_losing/
  assert_not_blamed_on_library leak
}

@test "a tolerated place does not hide what the harness was handed from it" {
  vouch shelved 's/shelf_read/shelf_read_losing/; /shelf_free/d'
  run -1 "$BIN/trial" "$FOLDER"
  assert_json "$FOLDER/trial.json" '.failure.detail | contains("handed the memory to the harness")'
}

@test "a crash on very short documents is a bug, and they are skipped" {
  vouch shelved 's/shelf_read(data/shelf_read_hastily(data/'
  "$BIN/trial" "$FOLDER" --detours >/dev/null
  assert_json "$FOLDER/trial.json" '[.detours[] | [.function, .longest]] == [["shelf_read_hastily", 1]]'
  assert_findings '[["bug", "heap-buffer-overflow", "shelf_read_hastily"]]'
  build_fuzzer
  ./fuzzer -runs=1000
  build_fuzzer -DFUZZ_SHOW_KNOWN_FAULTS
  run ! ./fuzzer -runs=1000
}

@test "an overflow on the project's own samples is a bug" {
  vouch shelved s/shelf_read/shelf_read_cramped/
  "$BIN/trial" "$FOLDER" >/dev/null
  assert_findings '[["bug", "heap-buffer-overflow", "overflow"]]'
}

@test "a crash on every input fails the harness, and the bug outlives it" {
  vouch shelved s/shelf_read/shelf_read_never/
  run -1 "$BIN/trial" "$FOLDER"
  assert_output_has "nearly every input"
  rm "$FOLDER/harness.c"
  assert_findings '[["bug", "heap-buffer-overflow", "overflow"]]'
  grep -q shelf_read_never "$BUGS/$(jq -r '.findings[0].earlier_harness' "$BUGS/findings.json")"
}

@test "a double free after a sequence of calls is one bug, which a rewrite does not lose" {
  vouch shelved s/shelf_size/shelf_set_number/
  "$BIN/trial" "$FOLDER" >/dev/null
  assert_findings '[["bug", "double-free", "shelf_free"]]'
  cp "$LIBS/bugs/harnesses/shelved.c" "$FOLDER/harness.c"
  "$BIN/trial" "$FOLDER" >/dev/null
  assert_json "$FOLDER/trial.json" '.crashes == []'
  assert_findings '[["bug", "double-free", "shelf_free"]]'
}

@test "that sequence fails the harness if one of its calls is not vouched for" {
  install_harness shelved '.calls[] |= (.vouched = (.function != "shelf_set_number"))' s/shelf_size/shelf_set_number/
  assert_not_blamed_on_library crash
}

@test "a null dereference after a sequence, or on every document, is no bug" {
  vouch shelved s/shelf_set_text/shelf_close/
  assert_not_blamed_on_library crash
  vouch shelved s/shelf_set_text/shelf_initial/
  assert_not_blamed_on_library crash
}

@test "a leak after a sequence is no bug" {
  vouch shelved s/shelf_set_text/shelf_label/
  assert_not_blamed_on_library leak
}

@test "memory that hangs from the harness's structure is not the library's leak" {
  vouch viewing ''
  assert_not_blamed_on_library leak
  vouch viewing 's/shelf_fill(&view, /view = shelf_view(/'
  assert_not_blamed_on_library leak
}
