#!/bin/bash
# Usage: generate.sh [--keep | --until FILE]
# Brings $WORKDIR/$PROJECT up to date and prints its summary. The user's values come in the environment.
# With --until it only makes that file of the work folder.
set -euo pipefail
export LORIMER_ROOT
LORIMER_ROOT=$(realpath "$(dirname "$0")/..")
bin=$LORIMER_ROOT/build/bin

goals=()
if [[ ${1-} == --until ]]; then
  goals=("$2")
  shift 2
fi
options=("$@")
for name in WORKDIR PROJECT SOURCE RECIPE UPSTREAM FUNCTION SEED EFFORT BUDGET \
  LLM LLM_URL LLM_MODEL STRATEGY TOKENS SANDBOX; do
  option=${name,,}
  [[ -z ${!name-} ]] || options+=("--${option//_/-}=${!name}")
done

folder=$("$bin/settings" "${options[@]}" --locate)
mkdir -p "$folder"
exec {lock}<"$folder"
if ! flock --nonblock "$lock"; then
  echo "Waiting for another make that is working in $folder" >&2
  flock "$lock"
fi
exports=$("$bin/settings" "${options[@]}")
eval "$exports"
"$bin/edits" "$folder"

MAKEFLAGS='' make --directory "$folder" --file "$LORIMER_ROOT/pipelines/generation/project.mk" \
  --jobs "${JOBS:-$(nproc)}" --silent --no-builtin-rules --no-print-directory "${goals[@]}"
((${#goals[@]} > 0)) || "$bin/report" "$folder" --print ${STRICT:+"--strict=$STRICT"}
