#!/bin/bash
# Usage: dataset.sh [SLURM OPTION...]
# Generates for each of $PROJECTS, or for all that have a recipe, and tabulates the outcomes in
# $WORKDIR/dataset/. A project that fails gets its row, and the next one starts.
set -euo pipefail
root=$(realpath "$(dirname "$0")/..")
folder=$(realpath --canonicalize-missing -- "$WORKDIR/dataset")

read -r -d '' -a projects <<<"${PROJECTS-}" || true
((${#projects[@]} > 0)) || mapfile -t projects < <(basename --suffix .yaml "$root"/datasets/*.yaml)
unset SOURCE RECIPE FUNCTION

# A misspelt name is refused now, not hours later.
for project in "${projects[@]}"; do
  "$root/build/bin/settings" --workdir="$WORKDIR" --project="$project" --locate >/dev/null
done

case ${EXECUTOR:-local} in
  local)
    mkdir -p "$folder/logs"
    for project in "${projects[@]}"; do
      PROJECT=$project "$root/pipelines/generate.sh" 2>&1 | tee "$folder/logs/$project.log" >&2 || true
    done
    ;;
  slurm)
    "$root/build/bin/slurm-each" "$@" "${projects[@]/#/--each=}" -- "$folder" \
      env --chdir="$PWD" JOBS=1 'PROJECT={}' "$root/pipelines/generate.sh"
    ;;
  *)
    echo "EXECUTOR=$EXECUTOR: expected local or slurm" >&2
    exit 2
    ;;
esac
"$root/build/bin/tabulate" -- "$WORKDIR" "${projects[@]}"
