#!/bin/bash
# Usage: fuzz-gain.sh DURATION WORK-FOLDER...
# The branches that `fuzz` reaches on one core, as it is and with AFL++ taking turns, against plain libFuzzer with the
# same harnesses, seeds and time. Each folder must be generated and not yet fuzzed; the corpora are left in it.
set -euo pipefail
bin=$(realpath "$(dirname "$0")/../../build/bin")
duration=$1

# Usage: branches_by FOLDER MODES
branches_by() {
  rm -f "$1/fuzz.json"
  # An open bug fails the tool, and spoils no figure.
  "$bin/fuzz" --jobs=1 --duration="$duration" --modes="$2" -- "$1" >&2 || true
  mv --no-target-directory "$1/corpus" "$1/corpus-$2"
  jq .corpus_branches "$1/fuzz.json"
}

echo '| Project | Plain libFuzzer | fuzz | Ratio | With AFL++ | Ratio |'
echo '|---|--:|--:|--:|--:|--:|'
for folder in "${@:2}"; do
  [[ ! -e $folder/corpus ]] || { echo "$folder has a corpus already" >&2 && exit 1; }
  "$bin/compare" --jobs=1 --duration="$duration" -- "$folder" >&2 &
  alone=$(branches_by "$folder" libfuzzer)
  mixed=$(branches_by "$folder" libfuzzer,aflpp)
  wait $!
  jq --raw-output --argjson alone "$alone" --argjson mixed "$mixed" '.generated.branches as $plain
    | def cells: "\(.) | \(. / $plain * 100 | round / 100)";
    "| \(.project) | \($plain) | \($alone | cells) | \($mixed | cells) |"' "$folder/compare.json"
done
