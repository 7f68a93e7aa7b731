#!/bin/bash
# Usage: generate.sh [--next | --until FILE] [--keep]
# Brings $WORKDIR/$PROJECT up to date and prints its summary. The user's values come in the environment.
# With --until it only makes that file of the work folder. With --next it ends by saying what to type next,
# and after a miss it goes on to the project's own tool.
set -euo pipefail
export LORIMER_ROOT
LORIMER_ROOT=$(realpath "$(dirname "$0")/..")
bin=$LORIMER_ROOT/build/bin
export LORIMER_WORKDIR=${WORKDIR-}

goals=() ending=()
case ${1-} in
  --until) goals=("$2") && shift 2 ;;
  --next) ending=("$1") && shift ;;
esac
# Only the pipeline itself tries the seeds under these; `fuzz` would do that again.
export LORIMER_SANITIZERS=${ending:+${SANITIZERS:-undefined memory}}
LORIMER_SANITIZERS=${LORIMER_SANITIZERS//,/ }
# Only a warning, since a user's environment may hold that variable for something else.
[[ "$LORIMER_SANITIZERS " =~ ^((address|undefined|memory|allocation)?\ )*$ ]] ||
  echo "warning: SANITIZERS=$SANITIZERS: expected some of: address undefined memory allocation" >&2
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
setarch "$(uname -m)" --addr-no-randomize true 2>/dev/null ||
  echo "note: this machine keeps addresses random, as Docker does, so two runs with one SEED may differ" >&2

MAKEFLAGS='' make --directory "$folder" --file "$LORIMER_ROOT/pipelines/generation/project.mk" \
  --jobs "${JOBS:-$(nproc)}" --silent --no-builtin-rules --no-print-directory "${goals[@]}" 2>&1 |
  "$bin/progress" "$folder"
((${#goals[@]} == 0)) || exit 0

recipe=
((${#ending[@]} == 0)) || recipe=$("$bin/fall-back" "$folder")
if [[ -n $recipe ]]; then
  echo "note: the harnesses miss the main job, so the project's own program is tried too" >&2
  # The report says what came of it.
  WORKDIR=${recipe%/*} RECIPE=$recipe LLM='' LLM_URL='' LLM_MODEL='' STRATEGY='' TOKENS='' "$0" &>"${recipe%/*}/log" || true
fi
"$bin/report" "$folder" --print "${ending[@]}" ${STRICT:+"--strict=$STRICT"}
