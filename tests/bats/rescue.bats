#!/usr/bin/env bats
# Whole harnesses and makers, from a scripted model and from files. This tests Lorimer's logic, and no model.
# shellcheck disable=SC2016,SC2030,SC2031  # Backquotes are Markdown's, and each test sets its own variables.

load helpers
load scripted

HARNESS=$(<"$BATS_TEST_DIRNAME/../libs/parcel/answers/harness.txt")
MAKER=$(<"$BATS_TEST_DIRNAME/../libs/parcel/answers/maker.txt")

setup_file() {
  export WORKDIR=$BATS_FILE_TMPDIR/work
  lorimer_make pipeline PROJECT=parcel SOURCE="$ROOT/tests/libs/parcel/lib"
  cp --archive "$WORKDIR" "$BATS_FILE_TMPDIR/by-rules"
}

setup() {
  restore_work parcel
}

teardown() {
  end_background
}

# Usage: reply WHEN CODE...
reply() {
  jq --null-input --compact-output --arg when "$1" \
    '{when: [$when], say: ($ARGS.positional | map("```c\n\(.)\n```") | join("\n"))}' --args "${@:2}" | sed 's/^/- /'
}

with_model() {
  lorimer_make pipeline PROJECT=parcel LLM_URL="$MODEL_URL" LLM_MODEL=scripted
}

# Usage: refused HARNESS WORDS
refused() {
  printf '%s\n' "$1" >offer.c
  echo "$MAKER" >maker.c
  run -1 "$ROOT/build/bin/prove" "$W" --maker maker.c --harness offer.c
  assert_output_has "$2"
}

@test "a model rescues a shallow outcome, repairs from the compiler's words, and is paid once" {
  assert_json "$W/summary.json" '.outcome == "shallow"'
  start_scripted_model < <(
    printf 'key: sesame-4711\nrules:\n'
    reply 'Line' "$HARNESS" "$MAKER"
    reply 'PARCEL_LISTENER' "${HARNESS/parcel_open/parcel_unwrap}"
  )
  export OPENAI_API_KEY=sesame-4711
  run -0 with_model
  assert_json "$W/summary.json" '.outcome == "deep" and .model.strategy == "rescue" and .tokens.stages.rescue.requests == 2'
  assert_json "$W/summary.json" 'any(.harnesses[]; .author == "model" and .name == "rescue-parcel_open_fuzzer")'
  assert_json "$W/rescue.json" '.rounds[0].exchanges | .[0].ruling.harness.reason == "compile-error" and .[1].ruling.maker.kept'
  sed -n 2p "$MODEL_LOG" | grep -q 'is: if (parcel_unwrap(box) < 0)'
  "$W/build/oss-fuzz/out/rescue-parcel_open_fuzzer" -runs=100
  run -1 grep -r sesame-4711 "$W"

  cp --archive "$W/oss-fuzz" rescued
  touch "$W/harnesses"
  with_model
  lorimer_make pipeline PROJECT=parcel
  assert_equal "$(wc -l <"$MODEL_LOG")" 2
  diff -r rescued "$W/oss-fuzz"
}

@test "a useless model leaves the rules' result as it is, within its limit of requests" {
  start_scripted_model < <(
    echo 'rules:'
    reply 'It is of no use' 'static void fuzz_run(FuzzBytes input) { parcel_is_postcode(fuzz_text(input)); }'
    echo '- {say: "I cannot tell."}'
  )
  with_model
  diff -r "$BATS_FILE_TMPDIR/by-rules/parcel/oss-fuzz" "$W/oss-fuzz"
  assert_json "$W/summary.json" '.outcome == "shallow" and .tokens.stages.rescue.requests <= 10'
  assert_json "$W/rescue.json" 'any(.rounds[].exchanges[].ruling.harness; .proven and (.emitted | not))'
}

@test "when the credit runs out, the rules' result is emitted and the next run goes on" {
  start_scripted_model < <(
    printf 'rules:\n- {status: 402, times: 1}\n'
    reply 'PARCEL_LISTENER' "$HARNESS" "$MAKER"
  )
  run -0 with_model
  assert_output_has 'no credit is left'
  assert_json "$W/summary.json" '.outcome == "shallow"'
  with_model
  assert_json "$W/summary.json" '.outcome == "deep"'
}

@test "a cut length, a callback that fails on NULL and a leak on an error path are refused" {
  refused "${HARNESS/input.size)/(size_t)(uint8_t)input.size)}" 'cut to 8 bits'
  refused "${HARNESS/input.size)/fuzz_front(input, 64).size)}" 'parcel_set (line'
  refused "${HARNESS/if (label != NULL) /}" 'is: fuzz_seen = (uint8_t)label[size - 1];'
  assert_json "$W/prove.json" '.harness | .reason == "crash" and (.proven | not)'
  [[ -s $W/$(jq -r .harness.crash "$W/prove.json")/input ]]
  refused "${HARNESS/parcel_free(box);/}" 'leak'
  refused "${HARNESS/parcel_free(box);/system(\"true\");}" 'acts outside'
  [[ ! -e $W/harnesses/added-offer ]]
}

@test "a maker that loops, floods, opens a socket or gains nothing is refused" {
  for case in 'for (volatile int on = 1; on;) {}|does not end' 'return capacity + 1;|above `capacity`' \
    'memset(out, 1, 2 * capacity);|crashes' 'for (;;) puts("more");|system call' \
    'socket(AF_UNIX, SOCK_STREAM, 0);|system call' 'nonsense;|does not build' '*out = 1;|0 are new'; do
    printf '#include <sys/socket.h>\nsize_t generate(uint8_t *out, size_t capacity, uint32_t seed) { %s return 1; }\n' \
      "${case%|*}" >maker.c
    run -1 "$ROOT/build/bin/prove" "$W" --maker maker.c
    assert_output_has "${case#*|}"
  done
  assert_equal "$(find "$W/harnesses" -name maker.c)" ''
}

@test "the same faults in a model's replies are refused, and each refusal goes back to it" {
  making() {
    printf '#include <sys/socket.h>\nsize_t generate(uint8_t *out, size_t capacity, uint32_t seed) { %s return 1; }' "$1"
  }
  start_scripted_model < <(
    echo 'rules:'
    reply 'cut to 8 bits' "${HARNESS/if (label != NULL) /}" "$MAKER"
    reply 'is: fuzz_seen =' "${HARNESS/parcel_free(box);/}" "$MAKER"
    reply 'refused. leak' "$(making 'for (volatile int on = 1; on;) {}')"
    reply 'Drive `parcel_open`' "${HARNESS/input.size)/(size_t)(uint8_t)input.size)}" "$MAKER"
    reply 'above `capacity`' "$(making 'socket(AF_UNIX, SOCK_STREAM, 0);')"
    echo '- {when: ["The maker is refused"], say: "I cannot tell."}'
    reply 'Enter as much' "$(making 'return capacity + 1;')"
  )
  with_model
  assert_json "$W/rescue.json" '[.rounds[].exchanges[].ruling | .harness.reason // .maker.objection // empty] |
    .[:3] == ["input-ignored", "crash", "leak"] and (.[3] | contains("does not end")) and
    (.[4] | contains("above `capacity`")) and (.[5] | contains("system call"))'
  diff -r "$BATS_FILE_TMPDIR/by-rules/parcel/oss-fuzz" "$W/oss-fuzz"
}

@test "an agent gets the brief, proves a harness and then a maker, and both serve the fuzzers" {
  lorimer_make brief PROJECT=parcel >brief.md
  grep -q 'PARCEL_CONTENT,  // const uint8_t' brief.md
  grep -q 'Drive `parcel_open`' brief.md
  printf '\xef\xbb\xbf%s' "${HARNESS//$'\n'/$'\r\n'}" >'my box.c'
  run -0 lorimer_make prove PROJECT=parcel HARNESS="$PWD/my box.c"
  assert_json "$W/prove.json" '.harness | .proven and .emitted and .id == "added-my_box" and .accepted_seeds == 0'
  echo "$MAKER" >maker.c
  run -0 lorimer_make prove PROJECT=parcel MAKER="$PWD/maker.c" FOR=added-my_box
  assert_json "$W/summary.json" '.outcome == "deep"'
  echo '// Mine.' >>"$W/oss-fuzz/added-my_box_fuzzer.c"
  run -0 lorimer_make prove PROJECT=parcel HARNESS="$PWD/my box.c" MAKER="$PWD/maker.c"
  run -1 grep Mine "$W/oss-fuzz/added-my_box_fuzzer.c"
  grep -rq Mine "$W/earlier"

  echo 'size_t generate(uint8_t *out, size_t capacity, uint32_t seed) { return capacity + 1; }' >flood.c
  cp --preserve "$W/harnesses/added-my_box/maker.c" kept.c
  cp flood.c "$W/harnesses/added-my_box/maker.c"
  run -0 "$ROOT/build/bin/fuzz" "$W" --duration 1s --sanitizers address
  assert_output_has 'maker.c stopped early'
  cp --preserve kept.c "$W/harnesses/added-my_box/maker.c"

  lorimer_make evaluate NAME=made PROJECTS=parcel MODES='aflpp makers' TRIALS=1 DURATION=6s BARE=1
  assert_json "$WORKDIR/evaluations/made/results.json" '.trials | INDEX(.mode) |
    .makers.status == "complete" and .makers.mutation.new_edge_entries > 0 and .makers.branches > .aflpp.branches'

  mv "$W/harnesses/added-my_box" .
  lorimer_make pipeline PROJECT=parcel
  assert_json "$W/summary.json" '.outcome == "shallow"'
  mv added-my_box "$W/harnesses"
  echo 'hints: {exclude: [parcel_set]}' >recipe.yaml
  lorimer_make pipeline PROJECT=parcel RECIPE="$PWD/recipe.yaml"
  assert_json "$W/summary.json" 'any(.rejected[]; .id == "added-my_box" and (.why | contains("the recipe leaves it out")))'
}
