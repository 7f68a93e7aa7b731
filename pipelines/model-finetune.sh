#!/bin/bash
# Tunes an adapter for $PROJECT on the batches in $NAME, or on the ready pairs in $PAIRS.
set -euo pipefail
# shellcheck source=model-setup.bash
source "$(dirname "$0")/model-setup.bash"

[[ -n ${PAIRS-} && -n ${ADAPTER-}${PROJECT-} || -n ${NAME-} && -n ${PROJECT-} ]] ||
  die "Usage: make finetune PROJECT=name NAME=batch    or    make finetune PAIRS=folder ADAPTER=folder"
adapter=${ADAPTER:-$WORKDIR/adapters/$PROJECT}

if [[ -z ${PAIRS-} ]]; then
  read -ra batches <<<"$NAME"
  runs=()
  for batch in "${batches[@]}"; do
    runs+=("$WORKDIR/evaluations/$batch/trials/$PROJECT")
  done
  PAIRS=$adapter/pairs
  "$root/build/bin/pairs" --output "$PAIRS" --seed "${SEED:-1}" -- "${runs[@]}"
fi

read -ra options <<<"${TUNE_OPTIONS-}"
run_python train finetune.py --base="${BASE_MODEL-}" --output="$adapter" --seed="${SEED:-1}" \
  "${options[@]}" -- "$PAIRS"
