# For tests that run the generation tools one by one. Load it after helpers.
# shellcheck disable=SC2034,SC2154  # Names are shared with helpers.bash and the test files.

# Usage: analyse FOLDER [FETCH-OPTION...]
# Makes $W, a work directory as far as the triplets' folders.
analyse() {
  W=$BATS_TEST_TMPDIR/${1##*/}
  "$BIN/fetch" "$W" --project "${1##*/}" --source "$1" "${@:2}"
  "$BIN/prepare" "$W"
  "$BIN/seeds" "$W/project.json"
  "$BIN/facts" "$W/project.json" -o "$W/facts.json"
  "$BIN/label" "$W/facts.json" -o "$W/labels.json"
  "$BIN/sfg" "$W/labels.json" -o "$W/sfg.json"
  "$BIN/triplet" "$W/sfg.json" -o "$W/triplets.json"
  "$BIN/schedule" "$W"
}

# Usage: generate ID [ROLLBACK-OPTION...]
# Makes $H, the triplet's folder.
generate() {
  H=$W/harnesses/$1
  "$BIN/rollback" "$H/triplet.json" "${@:2}"
}

# Usage: proven_at_once SHAPE ID
# The library is free of bugs, so a crash or a rollback would be Lorimer's fault.
proven_at_once() {
  analyse "$LIBS/shapes/$1" "${@:3}"
  generate "$2"
  assert_json "$H/result.json" '.proven and (.attempts | length) == 4'
  assert_json "$H/trial.json" '.crashes == []'
}

# The harness's code is compared without its line breaks.
assert_harness_has() {
  [[ $(tr -s ' \n' ' ' <"$H/harness.c") == *"$1"* ]] || fail "the harness lacks: $1" "$(<"$H/harness.c")"
}

assert_reached() {
  for function in "$@"; do
    assert_json "$H/coverage.json" ".functions.reached | any(endswith(\"$function\"))"
  done
}

refute_called() {
  assert_json "$H/harness.json" "all(.calls[]; .function != \"$1\")"
}
