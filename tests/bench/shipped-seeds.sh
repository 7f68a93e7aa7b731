#!/bin/bash
# Usage: shipped-seeds.sh WORK-FOLDER...
# For each finished project: the size of its OSS-Fuzz directory, and the branches that the emitted targets
# reach on all of their trials' seeds and on those that build.sh ships.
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

echo '| Project | Harnesses | Files | seeds.txt, KB | Seeds | Shipped | Branches | Shipped |'
echo '|---|--:|--:|--:|--:|--:|--:|--:|'
for folder; do
  rm -rf "${scratch:?}"/*
  mkdir "$WORK" "$OUT" "$scratch/shipped"
  cp -r "$folder/oss-fuzz" "$SRC"
  cp -a "$folder/source" "$SRC/project"
  (cd "$SRC/project" && bash -eu "$SRC/build.sh") &>"$scratch/log" || { tail "$scratch/log" >&2 && exit 1; }
  all=() shipped=() seeds=()
  for id in $(jq -r '.chosen[].id' "$folder/selection.json"); do
    unzip -qj "$OUT/${id}_fuzzer_seed_corpus.zip" -d "$scratch/shipped/$id"
    seeds+=("$folder/harnesses/$id/seeds")
    all+=("$OUT/${id}_fuzzer" "${seeds[-1]}")
    shipped+=("$OUT/${id}_fuzzer" "$scratch/shipped/$id")
  done
  printf '| %s ' "${folder##*/}" "${#seeds[@]}" "$(find "$folder/oss-fuzz" -type f | wc -l)" \
    "$(($(wc -c <"$SRC/seeds.txt") / 1024))" "$(find "${seeds[@]}" -type f | wc -l)" \
    "$(find "$scratch/shipped" -type f | wc -l)" "$(branches "${all[@]}")" "$(branches "${shipped[@]}")"
  echo '|'
done
