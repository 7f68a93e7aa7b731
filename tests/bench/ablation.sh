#!/bin/bash
# Usage: ablation.sh WORKDIR PROJECT...
# What each part of generation contributes: a batch of the generated set, and of that set without each part.
# PARTS chooses among those, and DURATION and TRIALS are passed on.
# The projects' own work folders are left as they are.
set -euo pipefail
root=$(realpath "$(dirname "$0")/../..")
workdir=$(realpath --canonicalize-missing -- "$1")
projects=("${@:2}")
read -ra parts <<<"${PARTS:-flow-graph rollback seeds dictionary}"
bin=$root/build/bin

# Usage: regenerate JQ-EDIT ROLLBACK-OPTION...
regenerate() {
  local id
  jq "$1" "$folder.kept/triplets.json" >"$folder/triplets.json"
  "$bin/schedule" "$folder"
  while read -r id; do
    [[ ! -e $folder.kept/harnesses/$id/result.json ]] || "$bin/rollback" "$folder/harnesses/$id/triplet.json" "${@:2}"
  done <"$folder/harnesses/order.txt"
  "$bin/emit" "$folder" || true
}

restore() {
  [[ -d ${folder-}.kept ]] || return 0
  rm -rf "$folder"
  mv "$folder.kept" "$folder"
}
trap restore EXIT

# Usage: write_set PART DIRECTORY
# The builds know their own paths, so the copy that is changed takes the original's place for a while.
write_set() {
  mkdir -p "${2%/*}"
  mv "$folder" "$folder.kept"
  cp --archive --reflink=auto "$folder.kept" "$folder"
  case $1 in
    flow-graph) regenerate '.triplets[].prf = []' ;;
    rollback) regenerate . --attempts 1 --effort 0 ;;
    seeds) rm -rf "$folder"/oss-fuzz/{seeds.txt,*_seed_corpus} ;;
    dictionary) rm -f "$folder"/oss-fuzz/*.dict ;;
  esac
  [[ ! -d $folder/oss-fuzz ]] || mv "$folder/oss-fuzz" "$2"
  restore
}

for project in "${projects[@]}"; do
  folder=$workdir/$project
  restore
  make --file "$root/Makefile" generated WORKDIR="$workdir" PROJECT="$project"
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
