#!/bin/bash
# Usage: shipped-seeds.sh WORK-FOLDER...
# For each finished project: the size of its OSS-Fuzz directory, and the branches that the emitted targets
# reach on all of their trials' seeds and on those that build.sh ships. With RUNS=count, each side is first
# fuzzed for so many executions of each target.
set -euo pipefail
bin=$(realpath "$(dirname "$0")/../../build/bin")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
flags='-O1 -w -DFUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION -fprofile-instr-generate -fcoverage-mapping'
flags+=' -mllvm -runtime-counter-relocation -Qunused-arguments'
export CC=clang CXX=clang++ CFLAGS=$flags CXXFLAGS=$flags SANITIZER=coverage LIB_FUZZING_ENGINE=-fsanitize=fuzzer
export SRC=$scratch/src WORK=$scratch/work OUT=$scratch/out

branches() {
  "$bin/cov-report" --sources "$SRC/project" "$@" | jq .branches.reached
}

# Usage: fuzz TARGET SEEDS. What is found joins the seeds.
fuzz() {
  local dictionary=()
  [[ ! -f $1.dict ]] || dictionary=("-dict=$1.dict")
  bwrap --ro-bind / / --dev /dev --proc /proc --bind "$2" "$2" --chdir "$2" --unshare-net --die-with-parent \
    "$1" -seed=1 -runs="$RUNS" -timeout=25 -artifact_prefix=/dev/ "${dictionary[@]}" \
    -max_len="$(awk '/max_len/ {print $3}' "$1.options")" . &>/dev/null || echo "${1##*/} ended early" >&2
}

echo '| Project | Harnesses | Files | seeds.txt, KB | Seeds | Shipped | Branches | Shipped |'
echo '|---|--:|--:|--:|--:|--:|--:|--:|'
for folder; do
  rm -rf "${scratch:?}"/*
  mkdir "$WORK" "$OUT" "$scratch"/{all,shipped}
  cp -r "$folder/oss-fuzz" "$SRC"
  cp -a "$folder/source" "$SRC/project"
  (cd "$SRC/project" && bash -eu "$SRC/build.sh") &>"$scratch/log" || { tail "$scratch/log" >&2 && exit 1; }
  all=() shipped=() ids=$(jq -r '.chosen[].id' "$folder/selection.json")
  for id in $ids; do
    cp -r "$folder/harnesses/$id/seeds" "$scratch/all/$id"
    unzip -qj "$OUT/${id}_fuzzer_seed_corpus.zip" -d "$scratch/shipped/$id"
    all+=("$OUT/${id}_fuzzer" "$scratch/all/$id")
    shipped+=("$OUT/${id}_fuzzer" "$scratch/shipped/$id")
  done
  printf '| %s ' "${folder##*/}" "$(wc -w <<<"$ids")" "$(find "$folder/oss-fuzz" -type f | wc -l)" \
    "$(($(wc -c <"$SRC/seeds.txt") / 1024))" "$(find "$scratch/all" -type f | wc -l)" \
    "$(find "$scratch/shipped" -type f | wc -l)"
  for seeds in "$scratch"/{all,shipped}/*; do
    [[ -n ${RUNS:-} ]] || break
    fuzz "$(realpath "$folder")/build/oss-fuzz/out/${seeds##*/}_fuzzer" "$seeds"
  done
  printf '| %s ' "$(branches "${all[@]}")" "$(branches "${shipped[@]}")"
  echo '|'
done
