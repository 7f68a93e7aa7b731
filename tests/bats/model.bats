#!/usr/bin/env bats
# The model as author, against a scripted server. This tests Lorimer's logic, and no model.
# shellcheck disable=SC2016,SC2030,SC2031  # Backquotes are Markdown's, and each test sets its own variables.

load helpers
load generation
load scripted

teardown() {
  end_background
}

HARNESS='int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  status_doc *doc = NULL;
  if (status_load(data, size, &doc) != STATUS_OK) return 0;
  status_weight(doc);
  status_free(doc);
  return 0;
}'

# Usage: say_code WHEN CODE [TIMES]
say_code() {
  jq --null-input --compact-output --arg when "$1" --arg code "$2" --argjson times "${3:-0}" \
    '{when: [$when], times: $times, say: "<think>hm</think>Purpose: Scripted.\n```c\n\($code)\n```"}' | sed 's/^/- /'
}

# Serves the rules on standard input, and after them right answers for every stage.
serve() {
  start_scripted_model < <(
    echo "key: ${KEY-\"\"}"
    echo 'rules:'
    cat
    say_code 'Stage 1' 'status_free(doc);'
    say_code 'by calling: status_load' 'static status_doc *load(const uint8_t *d, size_t n) { status_doc *doc = NULL; status_load(d, n, &doc); return doc; }'
    say_code 'by calling: status_weight' 'static int weigh(status_doc *doc) { return status_weight(doc); }'
    say_code 'by calling: status_free' 'static void end(status_doc *doc) { status_free(doc); }'
    say_code 'Stage 3' "${HARNESS/LLVMFuzzerTestOneInput/prototype}"
    say_code 'libFuzzer harness' "$HARNESS"
    echo '- {say: "I cannot tell."}'
  )
  jq --null-input --arg url "$MODEL_URL" '{format: 1, url: $url, model: "scripted", backoff: 0, timeout: 2, retries: 2}' \
    >"$BATS_TEST_TMPDIR/model.json"
}

generate_with_model() {
  analyse "$LIBS/shapes/status"
  generate status_load --model "$BATS_TEST_TMPDIR/model.json" "$@"
}

# Each of the model's failures as [stage, reason, stage gone back to].
failures() {
  jq --compact-output '[.attempts[] | select(.author == "model" and .failure) | [.stage, .failure.reason, .back_to]]' "$H/result.json"
}

@test "the whole path gives a working harness by the model, keeps the key secret, and pays nothing twice" {
  KEY=sesame-4711 serve </dev/null
  export OPENAI_API_KEY=sesame-4711 WORKDIR=$BATS_TEST_TMPDIR/work
  run -0 lorimer_make pipeline PROJECT=status SOURCE="$LIBS/shapes/status" LLM_URL="$MODEL_URL" LLM_MODEL=scripted STRATEGY=staged
  assert_output_has 127.0.0.1
  W=$WORKDIR/status
  assert_json "$W/summary.json" '[.harnesses[].author] == ["model"] and .model.furthest.status_load == 4'
  assert_json "$W/summary.json" '.tokens.stages.stage1.requests == 3 and .tokens.prompt > 0'
  grep -q 'Written by a language model' "$W/oss-fuzz/status_load_fuzzer.c"
  "$W/build/oss-fuzz/out/status_load_fuzzer" -runs=100
  run -1 grep -r sesame-4711 "$W"

  requests=$(wc -l <"$MODEL_LOG")
  rm "$W/harnesses/status_load/result.json"
  lorimer_make pipeline PROJECT=status LLM_URL="$MODEL_URL" LLM_MODEL=scripted STRATEGY=staged
  assert_equal "$(wc -l <"$MODEL_LOG")" "$requests"
}

@test "two votes of three settle what the code leaves open" {
  serve <<'RULES'
- {when: ['Answer with one word'], say: label}
- {when: ['Answer "yes" or "no"'], say: 'Yes.'}
- {when: ['the letter alone'], say: 'D'}
RULES
  analyse "$LIBS/shapes/status"
  "$BIN/label" "$W/facts.json" --model "$BATS_TEST_TMPDIR/model.json" -o "$W/voted.json"
  assert_json "$W/labels.json" '.functions[0].roles | index("ISF")'
  assert_json "$W/voted.json" '.functions[0] | (.roles | index("ISF") | not) and
    .votes == [{parameter: "data", answers: {direct: "other", "yes-no": "input", choice: "other"}}]'
  assert_equal "$(wc -l <"$MODEL_LOG")" 3
}

@test "a stage 4 that keeps failing goes back as far as stage 1, for fresh samples" {
  serve < <(say_code 'Stage 4' "${HARNESS/status_free(doc);/}" 4)
  generate_with_model
  assert_equal "$(failures)" '[[4,"leak",4],[4,"leak",3],[4,"leak",2],[4,"leak",1]]'
  assert_json "$H/result.json" '.proven and .author == "model"'
  assert_equal "$(grep -c 'Stage 1' "$MODEL_LOG")" 6
}

@test "429, 500, a stall, a cut, malformed JSON, prose and unclosed thinking are all survived" {
  serve <<'RULES'
- {when: [Stage 1], status: 429, retry_after: 0, times: 1}
- {when: [Stage 2], status: 500, times: 1}
- {when: [Stage 3], fault: stall, times: 1}
- {when: [Stage 3], fault: cut, times: 1}
- {when: [Stage 4], fault: malformed, times: 1}
- {when: [Stage 4], say: 'Certainly! First, one would call the function.', times: 1}
- {when: [Stage 4], say: '<think>Let me see', times: 1}
RULES
  generate_with_model
  assert_equal "$(failures)" '[[4,"bad-reply",4],[4,"bad-reply",3]]'
  assert_json "$H/result.json" '.author == "model"'
}

@test "the checks catch what a model must not write, and then the rules' harness stands" {
  serve < <(
    say_code 'libFuzzer harness' "${HARNESS/status_weight/status_invented}" 1
    say_code 'libFuzzer harness' "int status_weight(const status_doc *doc) { return 0; } $HARNESS" 1
    say_code 'libFuzzer harness' "${HARNESS/status_weight(doc)/system(\"true\")}" 1
    say_code 'libFuzzer harness' "#include <curl/curl.h>"$'\n'"$HARNESS" 1
    say_code 'libFuzzer harness' "${HARNESS/data, size, /(const uint8_t *)\"Sx\", 2, }"
  )
  generate_with_model --strategy one-shot --attempts 5
  assert_equal "$(failures | jq -c 'map(.[1])')" '["compile-error","unknown-name","side-effect","unknown-name","input-ignored"]'
  assert_json "$H/result.json" '.proven and .author == "rules"'
  assert_json "$H/harness.json" '.author == "rules"'
  # One-shot shows the model its failed code.
  sed -n 2p "$MODEL_LOG" | grep -q status_invented
}

@test "a second way in is refused" {
  serve < <(say_code 'libFuzzer harness' 'void f(pic_image *image) { pic_from_file(image, "x"); }')
  analyse "$LIBS/shapes/pic"
  generate pic_from_memory --model "$BATS_TEST_TMPDIR/model.json" --strategy one-shot --attempts 1
  assert_json "$H/result.json" '.attempts[-1].failure.detail == "pic_from_file is a second way in"'
}

@test "where both succeed, coverage chooses" {
  serve < <(say_code 'Stage 4' "${HARNESS/status_weight(doc);/}")
  generate_with_model
  assert_json "$H/result.json" '.author == "rules" and .branches.model < .branches.rules'
}

@test "a budget of tokens ends the model's part cleanly" {
  serve </dev/null
  generate_with_model --tokens 1
  assert_equal "$(failures)" '[[1,"over-budget",0]]'
  assert_json "$H/result.json" '.proven and .author == "rules"'
}

@test "a wrong key or an absent server fails at the start" {
  KEY=right serve </dev/null
  export WORKDIR=$BATS_TEST_TMPDIR/work
  OPENAI_API_KEY=wrong-4711 run -2 lorimer_make pipeline PROJECT=status SOURCE="$LIBS/shapes/status" LLM_URL="$MODEL_URL" LLM_MODEL=m
  assert_output_has OPENAI_API_KEY
  refute_output_has wrong-4711
  end_background
  run -2 lorimer_make pipeline PROJECT=status SOURCE="$LIBS/shapes/status" LLM_URL="$MODEL_URL" LLM_MODEL=m
  assert_output_has "${MODEL_URL#http://}"
  [[ ! -e $WORKDIR/status/source ]]
}

@test "without a sandbox a model's run is refused" {
  serve </dev/null
  mkdir "$BATS_TEST_TMPDIR/bin"
  ln -s "$(type -P false)" "$BATS_TEST_TMPDIR/bin/bwrap"
  PATH=$BATS_TEST_TMPDIR/bin:$PATH run -2 lorimer_make pipeline PROJECT=status SOURCE="$LIBS/shapes/status" LLM_URL="$MODEL_URL" LLM_MODEL=m
  assert_output_has SANDBOX=off
}
