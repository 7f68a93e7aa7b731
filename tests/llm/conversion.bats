#!/usr/bin/env bats
# llama.cpp must predict from a converted model and adapter what transformers predicts from the originals.

# shellcheck disable=SC2153  # helpers sets ROOT.

load ../bats/helpers

export LLM_PORT=${LLM_PORT:-18080}

setup() {
  cd "$BATS_TEST_TMPDIR" || return
  # shellcheck source=../../pipelines/model-setup.bash
  source "$ROOT/pipelines/model-setup.bash"
}

teardown() {
  [[ -z ${serving-} ]] || lorimer_make llm-stop
}

assert_same_predictions() {
  run_python train ../../tests/llm/tiny_model.py "$1" . >expected.json
  lorimer_make llm-server ADAPTER=adapter BASE_MODEL= 3>&-
  serving=yes
  jq '{prompt, n_predict: 1, n_probs: 20}' expected.json |
    curl --silent --fail --noproxy '*' --json @- "http://127.0.0.1:$LLM_PORT/completion" >served.json
  jq --slurp '.[0].logprobs as $expected
    | [.[1].completion_probabilities[0].top_logprobs[] | .logprob - $expected[.id] | fabs]' \
    expected.json served.json >errors.json
  echo "# largest error of a log-probability: $(jq max errors.json)" >&3
  # Rounding the weights to eight bits accounts for this much.
  assert_json errors.json 'length == 20 and max < 0.25'
}

@test "a Llama and its adapter" {
  assert_same_predictions llama
}

@test "a Qwen2 and its adapter" {
  assert_same_predictions qwen2
}

@test "a Qwen3 and its adapter" {
  assert_same_predictions qwen3
}
