#!/usr/bin/env bats
# The whole loop with llama.cpp and a real model: fuzz, collect pairs, tune, serve, fuzz again.
# The model and the training are tiny. This shows that the parts fit, not that the model helps.

load ../bats/helpers
load ../bats/scripted
load ../bats/mutation

export BASE_MODEL=${BASE_MODEL:-HuggingFaceTB/SmolLM2-135M-Instruct} LLM_PORT=${LLM_PORT:-18080}
URL=http://127.0.0.1:$LLM_PORT/v1
ADAPTER=$WORKDIR/adapters/lock
TUNING=(finetune PROJECT=lock NAME=first
  TUNE_OPTIONS='--steps 12 --batch 2 --rate 2e-3 --max-tokens 256 --max-validation 6 --save-every 4')
export AWAIT_SECONDS=1800

setup() {
  cd "$BATS_FILE_TMPDIR" || return
}

teardown() {
  end_background
  [[ -z ${serving-} ]] || lorimer_make llm-stop
}

serve() {
  lorimer_make llm-server "$@" 3>&-
  serving=yes
}

# Usage: fuzz_until JQ-CONDITION
fuzz_until() {
  rm -rf out figures.json
  start_mutate_server "$URL" --llm llama.cpp
  in_background fuzzer.log "${AFL[@]}" -o out -- ./target
  local fuzzer=$!
  await jq --exit-status "$1" figures.json
  finish "$fuzzer"
  finish "$SERVER"
  jq --compact-output . figures.json | sed 's/^/# /' >&3
}

@test "a first run gives pairs, and interrupted tuning on them goes on and lowers the loss" {
  make_target_and_seeds
  runs=$WORKDIR/evaluations/first/trials/lock
  mkdir -p "$runs"
  echo '{"format": 1, "input_format": "settings", "text": true, "trailer": 2}' >"$runs/harness.json"
  "${AFL[@]}" -o "$runs" -E 200000 -- ./target

  in_background tuning.log setsid make --file "$ROOT/Makefile" --assume-old tools "${TUNING[@]}"
  tuning=$!
  await eval "compgen -G '$ADAPTER/checkpoints/*/*/trainer_state.json' || ! kill -0 $tuning"
  cat tuning.log
  kill -KILL -- "-$tuning"

  run -0 lorimer_make "${TUNING[@]}"
  assert_output_has Resuming
  echo "# ${lines[-1]}" >&3
  assert_json "$ADAPTER/training.json" '.validation_loss_after < .validation_loss_before'
  assert_json "$ADAPTER/training.json" '.training_loss | length == 12'
}

@test "the tuned model is served, and AFL++ runs what it writes" {
  serve ADAPTER="$ADAPTER"
  fuzz_until '.executions > 0'
  assert_json figures.json '.failures == 0 and (.model | contains("+"))'
}

@test "under the grammar, the base model writes nothing but hex" {
  serve
  LORIMER_MUTATOR_ENCODING=hex fuzz_until '.requests >= 2'
  assert_json figures.json '.failures == 0 and .bad_replies == 0'
}
