#!/bin/bash
# Usage: side-by-side.sh SECONDS EARLIER-WORKDIR WORKDIR PROJECT...
# What two versions of Lorimer have generated for each project: the branches after so many seconds of libFuzzer from the
# shipped seeds, shared among a side's targets and with both sides at once, and the time that generation took.
set -euo pipefail
bin=$(realpath "$(dirname "$0")/../../build/bin")
seconds=$1
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# Usage: fuzz TARGET CORPUS MILLISECONDS. It starts again after a failure.
fuzz() {
  local end=$(($(date +%s%3N) + $3)) left seed=0 options=()
  [[ ! -f $1.dict ]] || options+=("-dict=$1.dict")
  [[ ! -f $1.options ]] || options+=("-max_len=$(awk '/max_len/ {print $3}' "$1.options")")
  while left=$((end - $(date +%s%3N))) && ((left > 0)); do
    ASAN_OPTIONS=symbolize=0:allocator_may_return_null=1 timeout "${left}e-3" \
      bwrap --ro-bind / / --dev /dev --proc /proc --bind "$2" "$2" --chdir /dev --unshare-net --die-with-parent \
      "$1" -seed=$((++seed)) -timeout=2 "${options[@]}" "$2" &>/dev/null || true
  done
}

# Usage: branches WORK-FOLDER SCRATCH
branches() {
  local tree=$1/build/coverage out=$1/build/oss-fuzz/out harnesses flags=() id name replays=()
  mapfile -t harnesses < <(jq -r '.harnesses[] | "\(.id) \(.name)"' "$1/summary.json")
  eval "$(grep '^flags=' "$1/oss-fuzz/build.sh")"
  mapfile -t -O "${#flags[@]}" flags < <(jq -r '.libraries[], .link_flags[]' "$1/project.json")
  mkdir "$2"
  # A target finds the project's run-time data beside itself.
  find "$out" -mindepth 1 -maxdepth 1 -not -name '*_fuzzer*' -exec cp -r -t "$2" {} +
  for harness in "${harnesses[@]}"; do
    read -r id name <<<"$harness"
    mkdir "$2/$name.corpus"
    [[ ! -f $out/${name}_seed_corpus.zip ]] || unzip -qj "$out/${name}_seed_corpus.zip" -d "$2/$name.corpus"
    fuzz "$out/$name" "$2/$name.corpus" $((1000 * seconds / ${#harnesses[@]}))
    (cd "$tree" && clang -w -fsanitize=fuzzer -fprofile-instr-generate -mllvm -runtime-counter-relocation -fuse-ld=lld \
      -DFUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION "$1/harnesses/$id/harness.c" "${flags[@]}" -o "$2/$name")
    replays+=("$2/$name" "$2/$name.corpus")
  done
  "$bin/cov-report" --sources "$tree" "${replays[@]}" | jq .branches.reached
}

echo '| Project | Earlier | Now | Ratio | Seconds, earlier | Now | CPU-seconds, earlier | Now |'
echo '|---|--:|--:|--:|--:|--:|--:|--:|'
for project in "${@:4}"; do
  earlier=$(realpath "$2/$project") now=$(realpath "$3/$project")
  branches "$earlier" "$scratch/earlier" >"$scratch/count" &
  count=$(branches "$now" "$scratch/now")
  wait $!
  jq --raw-output --slurp --argjson earlier "$(<"$scratch/count")" --argjson now "$count" '
    [.[0].project, $earlier, $now, ($now / $earlier * 100 | round / 100), (.[].time.seconds, .[].time.cpu_seconds | round)]
    | "| \(join(" | ")) |"' "$earlier/summary.json" "$now/summary.json"
  rm -rf "${scratch:?}"/*
done
