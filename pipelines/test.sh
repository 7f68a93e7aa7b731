#!/bin/bash
# Usage: test.sh JOBS
# Runs the unit tests, then the bats files side by side. Leaves the logs and the counts in build/results/.
set -uo pipefail
jobs=$1
cd "$(dirname "$0")/.." || exit
results=build/results
rm -rf "$results"
mkdir -p "$results"

# A file's output is shown when it ends, so that two files never mix.
# shellcheck disable=SC2317  # Called through xargs.
run_bats_file() {
  local log status=0
  log=build/results/$(basename "$1" .bats).tap
  bats --tap --timing --print-output-on-failure "$1" >"$log" 2>&1 </dev/null || status=1
  flock build/results printf '\n%s\n%s\n' "$1" "$(<"$log")"
  return "$status"
}
export -f run_bats_file

count() {
  cat "$results"/* | grep --count --extended-regexp "$1"
}

status=0
ctest --test-dir build --parallel "$jobs" --output-on-failure --no-tests=error \
  --output-junit results/unit.xml || status=1
printf '%s\0' tests/bats/*.bats | xargs -0 -n 1 -P "$jobs" bash -c 'run_bats_file "$@"' bash || status=1

passed=$(($(count '^ok |<testcase .*status="run"') - $(count '^ok .* # skip')))
failed=$(count '^not ok |<testcase .*status="fail"')
echo "$passed $failed" >"$results/counts"
printf '\n'
grep --no-filename '^not ok ' "$results"/*.tap
echo "Tests: $passed passed, $failed failed"
exit "$status"
