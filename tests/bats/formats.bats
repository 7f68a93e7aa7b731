#!/usr/bin/env bats
# The files that the tools exchange, against the schemas in schemas/.

load helpers

# Usage: assert_valid SCHEMA FILE...
# A schema allows keys that later versions may add; what this version writes must have none.
assert_valid() {
  local file instances=()
  jq 'walk(if type == "object" and .required then .additionalProperties = false else . end)' \
    "$ROOT/schemas/$1.json" >"$BATS_TEST_TMPDIR/strict.json"
  for file in "${@:2}"; do
    instances+=(--instance "$file")
  done
  /usr/bin/python3 -W ignore -m jsonschema "${instances[@]}" "$BATS_TEST_TMPDIR/strict.json"
}

@test "the schemas are those of the structures that the tools write" {
  "$BIN/schemas" "$BATS_TEST_TMPDIR/schemas"
  diff --recursive "$ROOT/schemas" "$BATS_TEST_TMPDIR/schemas"
}

@test "what generation, a comparison and a batch write is valid, and a wrong type is not" {
  lorimer_make compare PROJECT=tree SOURCE="$LIBS/shapes/tree" DURATION=1s
  lorimer_make fuzz PROJECT=tree DURATION=1s SANITIZERS=address
  lorimer_make audit PROJECT=tree
  lorimer_make evaluate NAME=one PROJECTS=tree MODES=libfuzzer TRIALS=1 DURATION=1s
  cd "$WORKDIR/tree"
  for name in origin project facts labels sfg triplets findings selection summary compare fuzz audit; do
    assert_valid "$name" "$name.json"
  done
  for name in triplet steering harness result trial coverage inventory; do
    assert_valid "$name" harnesses/*/"$name.json"
  done
  assert_valid stage harnesses/*/stage?.json
  assert_valid batch ../evaluations/one/batch.json
  assert_valid results ../evaluations/one/results.json
  assert_valid batch-trial ../evaluations/one/trials/tree/generated/libfuzzer/1/trial.json

  jq '.functions[0].roles = "ISF"' labels.json >wrong.json
  run -1 assert_valid labels wrong.json
}

@test "a work folder and a batch of each released format open whole" {
  local archive before
  for archive in "$ROOT"/tests/stored/*.tar.xz; do
    cd "$(mktemp -d -p "$BATS_TEST_TMPDIR")"
    tar --extract --file "$archive"
    WORKDIR=$PWD/work
    before=$(jq '[.harnesses, .coverage]' work/twin/summary.json)

    run -0 lorimer_make pipeline PROJECT=twin SOURCE=twin
    refute_output_has "stage 1"
    assert_equal "$(jq '[(.harnesses | map(select(.edited | not) | del(.edited))), .coverage]' work/twin/summary.json)" "$before"
    "$BIN/stage4" work/twin/harnesses/twin_decode_runs/stage3.json >/dev/null
    "$BIN/emit" work/twin

    before=$(jq '.trials | map([.status, .branches])' work/evaluations/one/results.json)
    run -0 lorimer_make status NAME=one
    assert_output_has "one: complete"
    "$BIN/cov-report" --batch work/evaluations/one
    assert_equal "$(jq '.trials | map([.status, .branches])' work/evaluations/one/results.json)" "$before"
  done
}
