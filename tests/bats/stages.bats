#!/usr/bin/env bats
# The stage executables by hand, and the rollback between them.

load helpers
load generation

@test "each stage works by hand on the file of the one before, and adds its own part" {
  analyse "$LIBS/shapes/tree"
  cd "$W/harnesses/tree_parse"
  "$BIN/stage1" triplet.json >one.json
  "$BIN/stage2" one.json -o two.json
  "$BIN/stage3" two.json -o three.json
  "$BIN/stage4" three.json -o four.json
  assert_json one.json '.documents[0] | .signature and .purpose and .usage and .example and .success == "$ != NULL"'
  assert_json two.json '[.units[] | [.from, .to]] == [["(null)", "tree"], ["tree", "tree"]]'
  assert_json three.json '.plan.routines[0].name == "run" and (.code | contains("LLVMFuzzer") | not)'
  grep -q LLVMFuzzerTestOneInput harness.c
  assert_json trial.json '.failure == null'

  run -1 "$BIN/stage3" one.json
  assert_output_has "one.json: expected the output of stage2"
}

@test "the checks of stages 1 to 3 can fail" {
  analyse "$LIBS/shapes/tree"
  cd "$W/harnesses/tree_parse"
  jq '.prf += ["tree_invented"]' triplet.json >invented.json
  run -1 "$BIN/stage1" invented.json -o one.json
  assert_json one.json '.failure | .reason == "unknown-name" and .suspects == ["tree_invented"]'

  "$BIN/stage1" triplet.json | jq '.documents[0].success = "$ != NO_SUCH"' >one.json
  run -1 "$BIN/stage2" one.json -o two.json
  assert_json two.json '.failure | .reason == "compile-error" and .suspects == ["tree_parse"]'

  "$BIN/stage1" triplet.json >one.json
  "$BIN/stage2" one.json | jq '(.. | objects | select(.code? == "release result") | .body) = []' >two.json
  run -1 "$BIN/stage3" two.json -o three.json
  assert_json three.json '.failure | .reason == "invalid-plan" and (.detail | contains("result is never released"))'
}

@test "a failed stage 4 goes back to 3, then to 2, takes another alternative and succeeds" {
  analyse "$LIBS/shapes/dial"
  generate dial_parse
  assert_json "$H/result.json" '.proven and [.attempts[].stage] == [1, 2, 3, 4, 3, 4, 2, 3, 4]'
  assert_json "$H/result.json" '[.attempts[].alternative | select(. != "")] == ["bare dial_parse", "plain-arguments dial_parse"]'
  assert_equal "$(jq --slurp -c '[.[] | select(.failure) | [.failure.reason, .back_to]]' "$H/journal.jsonl")" '[["crash",3],["crash",2]]'
  # The alternative that did no good was taken back.
  assert_reached dial_value
}

@test "the work ends with its budget, and that is a result" {
  analyse "$LIBS/shapes/dial"
  run -0 generate dial_parse --attempts 2
  assert_output_has "dial_parse is rejected: crash"
  assert_json "$W/harnesses/dial_parse/result.json" '(.proven | not) and .attempts[-1].back_to == 0 and (.attempts | length) == 6'
}

@test "a lesson leaves the call out" {
  analyse "$LIBS/shapes/tree"
  echo '{"format": 1, "failures": [{"reason": "leak", "detail": "seen in a batch", "suspects": ["tree_print"]}]}' \
    >"$W/harnesses/tree_parse/lessons.json"
  generate tree_parse
  refute_called tree_print
  assert_json "$H/result.json" '.proven and .left_out == ["tree_print: leak: seen in a batch"]'
}

@test "a planted bug keeps its harness, and its input is saved in findings.json" {
  lorimer_make pipeline PROJECT=mine SOURCE="$LIBS/shapes/mine"
  W=$WORKDIR/mine
  assert_json "$W/summary.json" '[.harnesses[].isf] == ["mine_parse"]'
  assert_json "$W/findings.json" '[.findings[] | [.verdict, .function]] == [["bug", "mine_parse"]]'
  input=$W/$(jq -r '.findings[0].input' "$W/findings.json")
  assert_equal "$(<"$input")" MBOOM
  run ! "$W/build/oss-fuzz/out/mine_parse_fuzzer" "$input"
  assert_output_has heap-buffer-overflow
}

@test "every tool has --help and --version, and a wrong call ends with 2" {
  for tool in "$BIN"/*; do
    "$tool" --help | grep -q "Usage"
    "$tool" --version | grep -qE '[0-9]+\.[0-9]+'
    run -2 "$tool" --no-such-option
  done
}
