#!/usr/bin/env bats
# Batches on this machine, with the real AFL++ and libFuzzer.
# shellcheck disable=SC2016  # The dollars are jq's.

load helpers
load scripted

setup_file() {
  lorimer_make pipeline PROJECT=mine SOURCE="$LIBS/shapes/mine"
}

teardown() {
  end_background
}

BATCHES=$WORKDIR/evaluations

@test "a short batch ends in results, findings and a page" {
  run -0 lorimer_make evaluate NAME=short PROJECTS=mine MODES="aflpp libfuzzer" TRIALS=2 DURATION=3s
  assert_output_has "Core-hours"
  assert_output_has "too few"
  assert_json "$BATCHES/short/results.json" '[.trials[] | [.project, .harness_set, .mode, .trial, .status]] | sort == [
    ["mine", "generated", "aflpp", 1, "complete"], ["mine", "generated", "aflpp", 2, "complete"],
    ["mine", "generated", "libfuzzer", 1, "complete"], ["mine", "generated", "libfuzzer", 2, "complete"]]'
  assert_json "$BATCHES/short/results.json" 'all(.trials[]; .seconds >= 3 and .branches >= 4 and .executions > 0)'
  assert_json "$BATCHES/short/findings/mine/findings.json" '[.findings[] | [.verdict, .function]] == [["bug", "mine_parse"]]'
  assert_equal "$(wc -l <"$BATCHES/short/trials.csv")" 5

  output=$(page_as_shown "$BATCHES/short/report/index.html")
  assert_output_has "<svg"
  assert_output_has "Standalone program"

  run -2 lorimer_make evaluate NAME=short PROJECTS=mine MODES=aflpp TRIALS=2 DURATION=3s
  assert_output_has "other settings"
}

@test "a batch killed with SIGKILL goes on from where it was, and a second run at once is refused" {
  local batch=(evaluate NAME=killed PROJECTS=mine MODES=aflpp TRIALS=1 DURATION=12s)
  local session=$BATCHES/killed/trials/mine/generated/aflpp/1/targets/mine_parse_fuzzer
  in_background "$BATS_TEST_TMPDIR/log" setsid make --file "$ROOT/Makefile" --assume-old tools "${batch[@]}"
  local group=$!
  await jq --exit-status '.seconds > 2' "$session/progress.json"
  run -2 lorimer_make "${batch[@]}"
  assert_output_has "already running"
  kill -KILL -- "-$group"
  await eval 'lorimer_make status NAME=killed | grep stopped'
  find "$session" -type f \( -path '*/found/*' -o -path '*/crashes/id*' \) -exec md5sum {} + >"$BATS_TEST_TMPDIR/before"

  run -0 lorimer_make "${batch[@]}"
  assert_output_has "resumed after"
  md5sum --check --quiet "$BATS_TEST_TMPDIR/before"
  assert_json "$session/progress.json" '.runs >= 2'
  assert_json "$BATCHES/killed/results.json" '.trials[0] | .status == "complete" and .seconds >= 12 and .seconds < 14'
}

@test "cancel stops a batch, and its report shows the trial as partial" {
  in_background "$BATS_TEST_TMPDIR/log" lorimer_make evaluate NAME=long PROJECTS=mine MODES=libfuzzer TRIALS=1 DURATION=5m
  await jq --exit-status '.seconds > 0' "$BATCHES/long/trials/mine/generated/libfuzzer/1/targets/mine_parse_fuzzer/progress.json"
  lorimer_make cancel NAME=long
  await eval 'lorimer_make status NAME=long | grep "1 partial"'
  "$BIN/cov-report" --batch "$BATCHES/long"
  assert_json "$BATCHES/long/results.json" '.trials[0].status == "partial" and .projects[0].cells[0].complete == 0'
}

@test "a dry run of the full experiment counts its jobs and makes nothing" {
  run -0 lorimer_make evaluate NAME=full DRY_RUN=1
  assert_output_has "250 to fuzz"
  [[ ! -e $BATCHES/full ]]
}

@test "the llm-mutated mode credits the model, and flags a trial in which it never answered" {
  start_scripted_model <<<'rules: [{say: "4d4141414141"}]'
  lorimer_make evaluate NAME=llm PROJECTS=mine MODES=llm-mutated TRIALS=1 DURATION=3s LLM_URL="$MODEL_URL" LLM_MODEL=m
  assert_json "$BATCHES/llm/results.json" '.trials[0] | .status == "complete" and .mutation.executions > 0'

  start_scripted_model <<<'rules: [{status: 500}]'
  lorimer_make evaluate NAME=mute PROJECTS=mine MODES=llm-mutated TRIALS=1 DURATION=2s LLM_URL="$MODEL_URL" LLM_MODEL=m
  assert_json "$BATCHES/mute/results.json" '.trials[0].status == "no-replies"'
}

@test "compare sets the generated harnesses against those that a project ships" {
  cat >"$BATS_TEST_TMPDIR/recipe.yaml" <<'RECIPE'
baseline:
  harnesses:
    - {name: parse_fuzzer, sources: fuzz/parse_fuzzer.c, seeds: fuzz/corpus}
RECIPE
  run -0 lorimer_make compare PROJECT=pairs SOURCE="$LIBS/pairs" RECIPE="$BATS_TEST_TMPDIR/recipe.yaml" DURATION=2s
  assert_output_has maintainers
  assert_json "$WORKDIR/pairs/compare.json" '.maintainers.branches > 0 and .ratio == .generated.branches / .maintainers.branches'

  ratio=$(jq .ratio "$WORKDIR/pairs/compare.json")
  run -0 lorimer_make depth PROJECTS=pairs DURATION=2s TRIALS=1
  assert_output_has "| $(printf %.2f "$ratio") |"
  assert_json "$WORKDIR/dataset/depth.json" '.projects[0] | .bare.bare and .bare.ratio > 0 and .executed > 0 and .executed <= .callable'
}
