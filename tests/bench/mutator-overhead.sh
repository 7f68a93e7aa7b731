#!/bin/bash
# Usage: mutator-overhead.sh [ROUNDS [EXECUTIONS]]
# Executions for each CPU-second of AFL++ and its target, without the mutator and with one that gets no answers.
# The target is tiny, which is the worst case: the mutator's cost is the same for a slow one.
set -euo pipefail
rounds=${1:-9} executions=${2:-150000}
ROOT=$(realpath "$(dirname "$0")/../..")
BATS_TEST_TMPDIR=$(mktemp -d)
# shellcheck source=../bats/scripted.bash
source "$ROOT/tests/bats/scripted.bash"
# shellcheck source=../bats/mutation.bash
source "$ROOT/tests/bats/mutation.bash"
trap 'end_background; rm -rf "$BATS_TEST_TMPDIR"' EXIT
cd "$BATS_TEST_TMPDIR"

# AFL++ does not wait for its target. As the first process of a namespace, a shell inherits it and its time.
# All run on one core, because waking a process on another costs more than this target's work.
measure() {
  local TIMEFORMAT='%U %S'
  rm -rf out
  { time taskset --cpu-list 0 unshare --map-root-user --pid --fork bash -c '"$@"; sleep 0.2; true' bash \
    "${AFL[@]}" -o out -E "$executions" -- ./target &>fuzzer.log; } 2>seconds
  awk 'NR == 1 { seconds = $1 + $2 } /^execs_done/ { print $3 / seconds }' seconds out/default/fuzzer_stats
}

rate_of() {
  case $1 in
    plain | plain-again) (unset AFL_CUSTOM_MUTATOR_LIBRARY && measure) ;;
    *) LORIMER_MUTATOR_SOCKET=$1 measure ;;
  esac
}

median() {
  sort --numeric-sort | awk '{ values[NR] = $1 } END { print values[int((NR + 1) / 2)], values[1], values[NR] }'
}

make_target_and_seeds
start_scripted_model <<<'rules: {fault: stall}'
LORIMER_MUTATOR_SOCKET=model-stalled start_mutate_server "$MODEL_URL"
LORIMER_MUTATOR_SOCKET=server-stopped start_mutate_server "$MODEL_URL"
kill -STOP "$SERVER"

cases=(plain server-absent server-stopped model-stalled plain-again)
for ((round = 0; round < rounds; ++round)); do
  for ((turn = 0; turn < ${#cases[@]}; ++turn)); do
    case=${cases[(round + turn) % ${#cases[@]}]}
    rate_of "$case" >>"$case.rates"
  done
done

echo '| Case | Executions a CPU-second, median | Share of plain in the same round: median | lowest | highest |'
echo '|---|---|---|---|---|'
for case in "${cases[@]}"; do
  read -r rate _ < <(median <"$case.rates")
  read -ra shares < <(paste "$case.rates" plain.rates | awk '{ print 100 * $1 / $2 }' | median)
  printf '| %s | %.0f | %.1f%% | %.1f%% | %.1f%% |\n' "$case" "$rate" "${shares[@]}"
done
