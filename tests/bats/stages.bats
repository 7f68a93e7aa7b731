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
  assert_json one.json '.contracts.tree_parse and .protocol.isf == "tree_parse" and .program == null'
  assert_json two.json '[.units[] | [.from, .to]] == [["(null)", "tree"], ["tree", "tree"], ["tree", "(null)"]]'
  assert_json three.json '.program.routines[0].name == "fuzz_run" and (.code | contains("LLVMFuzzer") | not)'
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

  "$BIN/stage1" triplet.json >one.json
  jq '.contracts.tree_parse |= (.settled = false |
    .parameters[0] = {hypotheses: [{shape: "choice", value: {form: "number", name: "NULL"}}]})' one.json >null.json
  run -1 "$BIN/stage2" null.json -o two.json
  assert_json two.json '.failure | .reason == "no-alternative" and .suspects == ["tree_parse"]'

  "$BIN/stage2" one.json | jq '.protocol.endings = [[{function: "tree_print"}]] |
    .contracts.tree_print.parameters[0] = {hypotheses: [{shape: "handle", kind: "struct absent"}]}' >two.json
  run -1 "$BIN/stage3" two.json -o three.json
  assert_json three.json '.failure | .reason == "invalid-plan" and .suspects == ["tree_print"]'
}

# Usage: analyse_worn FUNCTION
# The function aborts once a process has called it often, which a trial sees and no probe does.
analyse_worn() {
  local source=$BATS_TEST_TMPDIR/copy/dial
  mkdir "${source%/*}" && cp -r "$LIBS/shapes/dial" "$source"
  sed -i "s/^[a-z].* $1(.*{/& static int calls; if (++calls > 300) abort();/" "$source/dial.c"
  analyse "$source"
}

@test "a failed stage 4 goes back to 3, gives up what it speaks against, and succeeds" {
  analyse_worn dial_value
  generate dial_parse
  assert_json "$H/result.json" '.proven and [.attempts[].stage] == [1, 2, 3, 4, 3, 4]'
  assert_json "$H/result.json" '[.attempts[].alternative | select(. != "")] == ["refute dial_value"]'
  assert_equal "$(jq --slurp -c '[.[] | select(.failure) | [.failure.reason, .back_to]]' "$H/journal.jsonl")" '[["state-carried",3]]'
  refute_called dial_value
  assert_reached dial_find
}

@test "the work ends with its budget, and that is a result" {
  analyse_worn dial_parse
  run -0 generate dial_parse --attempts 2
  assert_output_has "dial_parse is rejected: state-carried"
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
