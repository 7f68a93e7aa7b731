#!/bin/bash
# Usage: ablation.sh WORKDIR PROJECT...
# What each part of generation contributes: a batch of the generated set, and of that set without each part.
# DURATION and TRIALS are passed on. The projects' own work folders are left as they are.
set -euo pipefail
root=$(realpath "$(dirname "$0")/../..")
workdir=$(realpath --canonicalize-missing -- "$1")
projects=("${@:2}")
parts=(flow-graph rollback refinement seeds dictionary)
bin=$root/build/bin

# Usage: regenerate COPY JQ-EDIT ROLLBACK-OPTION...
regenerate() {
  local id
  jq "$2" "$original/triplets.json" >"$1/triplets.json"
  "$bin/schedule" "$1"
  while read -r id; do
    [[ ! -e $original/harnesses/$id/result.json ]] || "$bin/rollback" "$1/harnesses/$id/triplet.json" "${@:3}"
  done <"$1/harnesses/order.txt"
  "$bin/emit" "$1" || true
}

# Usage: write_set PART DIRECTORY
write_set() {
  local copy=$workdir/ablation/copy
  rm -rf "$copy"
  mkdir -p "${2%/*}"
  cp --archive --reflink=auto "$original" "$copy"
  case $1 in
    flow-graph) regenerate "$copy" '.triplets[] |= (.prf = [] | .reserve = [] | .inverse = [])' ;;
    rollback) regenerate "$copy" . --attempts 1 --effort 0 ;;
    refinement) regenerate "$copy" . --effort 0 ;;
    seeds) rm -rf "$copy"/oss-fuzz/*_seed_corpus ;;
    dictionary) rm -f "$copy"/oss-fuzz/*.dict ;;
  esac
  [[ ! -d $copy/oss-fuzz ]] || mv "$copy/oss-fuzz" "$2"
  rm -rf "$copy"
}

for project in "${projects[@]}"; do
  make --file "$root/Makefile" generated WORKDIR="$workdir" PROJECT="$project"
  original=$workdir/$project
  for part in "${parts[@]}"; do
    [[ -e $workdir/ablation/$part/$project ]] || write_set "$part" "$workdir/ablation/$part/$project"
  done
done

sets=generated
for part in "${parts[@]}"; do
  sets+=" no-$part=ablation/$part"
done
cd "$workdir"
make --file "$root/Makefile" evaluate WORKDIR=. NAME=ablation PROJECTS="${projects[*]}" HARNESS_SETS="$sets" \
  MODES=libfuzzer DURATION="${DURATION:-60s}" TRIALS="${TRIALS:-3}"
