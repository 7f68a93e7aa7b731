# For tests that run the generation tools one by one. Load it after helpers.
# shellcheck disable=SC2034,SC2154  # Names are shared with helpers.bash and the test files.

# Usage: analyse FOLDER [FETCH-OPTION...]
# Makes $W, a work directory as far as the triplets' folders.
analyse() {
  W=$BATS_TEST_TMPDIR/${1##*/}
  "$BIN/fetch" "$W" --project "${1##*/}" --source "$1" "${@:2}"
  "$BIN/prepare" "$W"
  "$BIN/facts" "$W/project.json" -o "$W/facts.json"
  "$BIN/record" "$W/facts.json" -o "$W/traces.json"
  "$BIN/seeds" "$W/project.json"
  "$BIN/probe" "$W/facts.json" -o "$W/contracts.json" --jobs 1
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

# Usage: look_at PROJECT ID
# Sets $W and $H to what `lorimer_make pipeline` wrote.
look_at() {
  W=$WORKDIR/$1
  H=$W/harnesses/$2
}

# Usage: prove ID
# The library is free of bugs, so a crash would be Lorimer's fault.
prove() {
  generate "$1"
  assert_part "$H/result.json" '{proven, rejection}' .proven
  assert_part "$H/trial.json" '.crashes + .detours' '. == []'
}

# Usage: proven_shape SHAPE ID [FETCH-OPTION...]
proven_shape() {
  analyse "$LIBS/shapes/$1" "${@:3}"
  prove "$2"
}

# Usage: assert_part FILE JQ-PATH JQ-CONDITION
# As assert_json, but a failure shows only that part.
assert_part() {
  jq --exit-status "$2 | $3" "$1" >/dev/null || fail "in $1, $2 does not meet: $3" "$(jq --compact-output "$2" "$1")"
}

# Usage: assert_label FUNCTION JQ-CONDITION
assert_label() {
  assert_part "$W/labels.json" ".functions[] | select(.name == \"$1\")" "$2"
}

# Usage: assert_standing FUNCTION.CLAIM JQ-CONDITION
# Of the hypothesis that the harness was written under. CLAIM is result, success or parameters[N].
assert_standing() {
  assert_part "$H/stage3.json" ".contracts.$1 | .hypotheses[.chosen // 0]" "$2"
}

assert_protocol() {
  assert_part "$H/stage3.json" .protocol "$1"
}

assert_repeated() {
  assert_protocol "any(.. | objects; .function == \"$1\" and .repeats)"
}

# The harness's code is compared without its line breaks.
assert_harness_has() {
  [[ $(tr -s ' \n' ' ' < <(cat "$H"/harness.c*)) == *"$1"* ]] || fail "the harness lacks: $1" "$(cat "$H"/harness.c*)"
}

assert_reached() {
  for function in "$@"; do
    assert_part "$H/coverage.json" .functions.reached "any(endswith(\"$function\"))" ||
      fail "$(jq -r '.left_out[]' "$H/result.json")"
  done
}

# Usage: assert_line_reached SOURCE-FILE TEXT
assert_line_reached() {
  local line
  line=$(grep --fixed-strings --line-number --max-count 1 "$2" "$W/source/$1")
  assert_part "$H/coverage.json" .lines.reached "index(\"$1:${line%%:*}\")"
}

refute_called() {
  for function in "$@"; do
    assert_part "$H/harness.json" '[.calls[].function]' "index(\"$function\") | not"
  done
}

# Usage: assert_findings JSON
# Triages the harness. JSON is a sorted list of [verdict, kind, function].
assert_findings() {
  "$BIN/triage" "$W" "${H##*/}" -o "$H/findings.json"
  assert_part "$H/findings.json" '[.findings[] | [.verdict, .kind, .function]] | sort' ". == $1"
}
