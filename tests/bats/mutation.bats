#!/usr/bin/env bats
# The mutator, its server and `pairs`, with the real AFL++ and a scripted model.

load helpers
load scripted
load mutation

PASSWORD=OpenSesame1001Nights

setup() {
  cd "$BATS_TEST_TMPDIR" || return
}

teardown() {
  end_background
}

start_fuzzer() {
  in_background fuzzer.log "${AFL[@]}" -o out -- ./target
  FUZZER=$!
}

# Prints the queue entries that open the lock, and fails if there is none.
unlocking_entries() {
  local entry status=1
  while read -r entry; do
    [[ $(./target "$entry") == *unlocked* ]] && echo "$entry" && status=0
  done < <(grep --files-with-matches "$PASSWORD" out/default/queue/id*)
  return "$status"
}

@test "without a server AFL++ fuzzes on, and does not open the lock" {
  make_target_and_seeds
  "${AFL[@]}" -o out -E 30000 -- ./target
  compgen -G 'out/default/queue/*op:havoc*'
  run ./target out/default/queue/id*
  refute_output_has unlocked
}

@test "a reply opens the lock, is named op:llm and is credited" {
  make_target_and_seeds
  start_scripted_model <<<"rules: {when: 'is an input in the format settings.', say: 'key=$PASSWORD;'}"
  start_mutate_server "$MODEL_URL"
  start_fuzzer
  await unlocking_entries
  finish "$FUZZER"
  finish "$SERVER"

  first=$(unlocking_entries | sed -n 1p)
  [[ $first == *,op:llm,*+cov ]]
  assert_equal "$(head -c -2 "$first")" "key=$PASSWORD;"
  entries=$(find out/default/queue -maxdepth 1 -name '*op:llm*' | wc -l)
  assert_json figures.json ".new_entries == $entries and .new_edge_entries > 0 and .executions >= $entries"
  assert_json figures.json '.valid_replies == 1 and .usage.prompt_tokens > 0 and .mean_latency > 0'
  compgen -G 'out/default/queue/*op:havoc*'
}

@test "the fuzzer outlives a server that stalls, is killed and is restarted" {
  make_target_and_seeds
  start_scripted_model <<<'rules: {fault: stall}'
  start_mutate_server "$MODEL_URL"
  start_fuzzer
  await test -s "$MODEL_LOG"
  kill -KILL "$SERVER"
  wait "$SERVER" || true

  start_scripted_model <<<"rules: {say: 'key=$PASSWORD;'}"
  start_mutate_server "$MODEL_URL"
  await unlocking_entries
  finish "$FUZZER"
}

@test "binary inputs travel as hex, under a grammar where the profile has one" {
  make_target_and_seeds
  start_scripted_model <<<"rules: {when: 'in hex', say: '$(printf %s "$PASSWORD" | od -An -tx1 -w99)'}"
  start_mutate_server "$MODEL_URL" --llm llama.cpp
  LORIMER_MUTATOR_ENCODING=hex start_fuzzer
  await unlocking_entries
  assert_json <(head -n 1 "$MODEL_LOG") '.grammar | startswith("root ::=")'
}

@test "a wrong setting stops AFL++ at its start" {
  make_target_and_seeds
  LORIMER_MUTATOR_TRAILER=two run ! "${AFL[@]}" -o out -E 100 -- ./target
  assert_output_has 'the trailer is a count of bytes, not "two"'
}

@test "the server names a wrong key and does not repeat it" {
  start_scripted_model <<<'key: sesame'
  OPENAI_API_KEY=barley run -1 "$BIN/mutate-server" --url "$MODEL_URL"
  assert_output_has 'refuses the key in OPENAI_API_KEY'
  refute_output_has barley
}

@test "pairs come from a real run, the same each time" {
  make_target_and_seeds
  "${AFL[@]}" -o out -E 30000 -- ./target
  run -1 "$BIN/pairs" out -o first
  assert_output_has 'give --format'

  echo '{"format": 1, "input_format": "settings", "text": true, "trailer": 2}' >out/harness.json
  "$BIN/pairs" out -o first
  "$BIN/pairs" out -o second --format settings --encoding text --trailer 2
  diff -r first second
  assert_json first/pairs.json ".training == $(wc -l <first/training.jsonl) and .validation > 0"
  assert_json <(jq --slurp . first/training.jsonl) \
    'any(.reason == "new-path") and any(.messages[0].content | endswith("\nsize=12;name=box;\n```"))'
}
