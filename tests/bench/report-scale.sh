#!/bin/bash
# Usage: report-scale.sh BATCH
# Times the report of 250 trials of 24 hours. Their curves are made up; the projects, their sources and
# their coverage are those of a finished batch, repeated until there are 25.
set -euo pipefail
batch=$(realpath "$1")
bin=$(realpath "$(dirname "$0")/../../build/bin")
big=$(mktemp -d)
trap 'rm -rf "$big"' EXIT

mapfile -t projects < <(jq -r '.experiment.projects[]' "$batch/batch.json")
jq '.curve_points = 40 | .experiment += {duration: "24h", trials: 5, harness_sets: ["generated"], modes: ["aflpp", "libfuzzer"],
  projects: [range(25) | "p\(.)"]}' "$batch/batch.json" >"$big/batch.json"
for ((index = 0; index < 25; ++index)); do
  real=${projects[index % ${#projects[@]}]}
  set=$big/sets/p$index/generated
  mkdir -p "$set/builds/coverage/src"
  cp "$batch/sets/$real/generated"/*.json "$set"
  ln -s "$batch/sets/$real/generated/builds/coverage/src/$real" "$set/builds/coverage/src/p$index"
  model=$(dirname "$(find "$batch/trials/$real/generated" -name trial.json -print -quit)")
  for trial in {aflpp,libfuzzer}/{1..5}; do
    folder=$big/trials/p$index/generated/$trial
    mkdir -p "$folder"
    cp "$model"/{coverage,machine}.json "$folder"
    jq --arg project "p$index" --arg mode "${trial%/*}" --argjson trial "${trial#*/}" '
      (.branches - $trial) as $branches | . + {$project, $mode, $trial, $branches, seconds: 86400,
        curve: [range(41) | {seconds: (54 * . * .), branches: ($branches * (60 + .) / 100 | floor)}]}' \
      "$model/trial.json" >"$folder/trial.json"
  done
done

/usr/bin/time --format '%e seconds, %M KB' "$bin/cov-report" --batch "$big" >/dev/null
jq -r '"\([.trials[] | select(.status == "complete")] | length) complete trials"' "$big/results.json"
