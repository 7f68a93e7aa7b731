#!/usr/bin/env bats
# Generation with llama.cpp and a real model. This shows that the parts fit and that the weakest model
# does no harm, not that it writes well.

load ../bats/helpers

export BASE_MODEL=${BASE_MODEL:-HuggingFaceTB/SmolLM2-135M-Instruct} LLM_PORT=${LLM_PORT:-18081}

setup() {
  lorimer_make llm-server 3>&-
}

teardown() {
  lorimer_make llm-stop
}

@test "the model votes and writes, and the project ends with a proven harness whoever wrote it" {
  printf 'url: http://127.0.0.1:%s/v1\ncontext: 8192\nmax_output: 300\nparallel: 1\n' "$LLM_PORT" >"$BATS_TEST_TMPDIR/small.yaml"
  lorimer_make pipeline PROJECT=status SOURCE="$LIBS/shapes/status" LLM="$BATS_TEST_TMPDIR/small.yaml" STRATEGY=staged
  assert_json "$WORKDIR/status/labels.json" '.functions[0].votes | length == 1'
  assert_json "$WORKDIR/status/summary.json" '(.harnesses | length) == 1 and .model.stages.stage1.attempts > 0 and .tokens.completion > 0'
}
