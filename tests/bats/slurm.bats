#!/usr/bin/env bats
# Batches and the dataset on a real Slurm.

load helpers
load scripted
load slurm

setup() {
  start_slurm
}

teardown() {
  stop_slurm
}

@test "an array with one job requeued midway and one failing still ends in a report" {
  lorimer_make pipeline PROJECT=pull SOURCE="$LIBS/shapes/pull"
  cp -r "$WORKDIR/pull/oss-fuzz" "$BATS_TEST_TMPDIR/broken"
  echo 'exit 1' >"$BATS_TEST_TMPDIR/broken/build.sh"
  local batch=$WORKDIR/evaluations/array
  local progress=$batch/trials/pull/generated/aflpp/1/targets/pull_decode_fuzzer/progress.json
  run -0 lorimer_make evaluate NAME=array EXECUTOR=slurm PROJECTS=pull MODES=aflpp TRIALS=2 DURATION=10s \
    HARNESS_SETS="generated broken=$BATS_TEST_TMPDIR/broken"
  assert_output_has Submitted

  await jq --exit-status '.seconds > 1' "$progress"
  run -0 lorimer_make status NAME=array
  assert_output_has "Slurm jobs"
  # The first trial is the first task of the first array after the builds.
  scontrol requeue "$(squeue --noheader --states=running --array --sort=i --format=%i | grep -m 1 '_0$')"
  await test -f "$batch/report/index.html"

  assert_json "$batch/results.json" '[.trials[] | [.harness_set, .status]] | sort == [
    ["broken", "failed"], ["broken", "failed"], ["generated", "complete"], ["generated", "complete"]]'
  assert_json "$progress" '.runs >= 2 and .seconds >= 10 and .seconds < 12'
  # Four trials, where an array holds two.
  assert_equal "$(scontrol --oneliner show jobs | grep -o 'ArrayJobId=[0-9]*' | sort -u | wc -l)" 4
}

@test "a trial longer than a job may be goes on in a further job" {
  lorimer_make pipeline PROJECT=pull SOURCE="$LIBS/shapes/pull"
  lorimer_make evaluate NAME=parts EXECUTOR=slurm PROJECTS=pull MODES=libfuzzer TRIALS=1 DURATION=6s TIME_LIMIT=5s
  await test -f "$WORKDIR/evaluations/parts/report/index.html"
  assert_json "$WORKDIR/evaluations/parts/results.json" '.trials[0].status == "complete"'
  grep -q "resumed after" -r "$WORKDIR/evaluations/parts/slurm/logs"
}

@test "the dataset's projects run as jobs, and its table is made after them" {
  lorimer_make pipeline PROJECT=pull SOURCE="$LIBS/shapes/pull"
  rm "$WORKDIR/pull/harnesses/pull_decode/result.json"
  lorimer_make dataset PROJECTS=pull EXECUTOR=slurm
  await test -f "$WORKDIR/dataset/table.md"
  grep -q pull "$WORKDIR/dataset/table.md"
  [[ -f $WORKDIR/pull/harnesses/pull_decode/result.json ]]
}
