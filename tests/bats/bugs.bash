# For tests that run the harnesses of tests/libs/bugs/. Load it after helpers.
# shellcheck disable=SC2034,SC2154  # Names are shared with helpers.bash and the test files.

BUGS=$BATS_FILE_TMPDIR/bugs

prepare_bugs() {
  "$BIN/fetch" "$BUGS" --project bugs --source "$LIBS/bugs/library"
  "$BIN/prepare" "$BUGS"
  "$BIN/seeds" "$BUGS/project.json"
}

# Usage: install_harness NAME [JQ-EDIT [SED-SCRIPT]]
# Makes $FOLDER. The first call of the library is the way in; those indented further run after a success.
install_harness() {
  FOLDER=$BUGS/harnesses/$1
  rm -rf "$FOLDER"
  mkdir -p "$FOLDER"
  sed "${3:-}" "$LIBS/bugs/harnesses/$1.c" >"$FOLDER/harness.c"
  jq --raw-input --slurp --arg id "$1" '
    [split("\n") | to_entries[] | .key as $index | .value as $line
      | [$line | scan("((?:note|planted|shelf)_\\w+)\\(")[0]] | reverse[]
      | {function: ., line: ($index + 1), after_success: ($line | startswith("    "))}] as $calls
    | {format: 1, id: $id, isf: $calls[0].function, calls: $calls,
       trailer: ((capture("TRAILER = (?<n>\\d+)").n | tonumber) // 0)}
    | '"${2:-.}" "$FOLDER/harness.c" >"$FOLDER/harness.json"
}
