#!/usr/bin/env bats
# Contracts that a scripted model or an agent proposes, and crashes that refuse a whole harness.
# shellcheck disable=SC2016,SC2030,SC2031  # Backquotes are Markdown's, and each test sets its own variables.

load helpers
load scripted

setup_file() {
  export WORKDIR=$BATS_FILE_TMPDIR/work
  cp --recursive "$LIBS/cable" "$BATS_FILE_TMPDIR/cable"
  mkdir "$BATS_FILE_TMPDIR/cable/samples"
  printf 'Arriving 9.40, stop\n%.0s' {1..2000} >"$BATS_FILE_TMPDIR/cable/samples/long.cable"
  lorimer_make pipeline PROJECT=cable SOURCE="$BATS_FILE_TMPDIR/cable"
  cp --archive "$WORKDIR" "$BATS_FILE_TMPDIR/by-rules"
}

setup() {
  restore_work cable
}

teardown() {
  end_background
}

# Usage: propose_once CONTRACT...
propose_once() {
  jq --null-input --compact-output '{times: 1, say: "```\n\($ARGS.positional | join("\n"))\n```"}' --args "$@" | sed 's/^/- /'
}

with_model() {
  lorimer_make pipeline PROJECT=cable LLM_URL="$MODEL_URL" LLM_MODEL=scripted
}

@test "a right proposal gives the rules a harness, and what only rides along is left out" {
  assert_json "$W/summary.json" '.outcome == "shallow"'
  start_scripted_model < <(
    echo 'rules:'
    propose_once 'cable_decode.edition: value 1066'
    propose_once 'cable_decode.edition: value 1907' 'cable_decode.words: output 64'
    echo '- {say: "I cannot tell."}'
  )
  with_model
  assert_json "$W/summary.json" '.outcome == "deep" and all(.harnesses[]; .author == "rules")'
  grep -q 'cable_decode(.*1907' "$W/oss-fuzz/cable_decode_fuzzer.c"
  assert_equal "$(<"$W/proposals.txt")" 'cable_decode.edition: value 1907'
  sed -n 2p "$MODEL_LOG" | grep -q 'value 1066` is refused'
  assert_json "$W/harnesses/cable_decode/harness.json" 'all(.calls[] | select(.function == "cable_decode"); .vouched | not)'

  asked=$(wc -l <"$MODEL_LOG")
  run -0 with_model
  refute_output_has 'trying the ways in'
  assert_equal "$(wc -l <"$MODEL_LOG")" "$asked"
}

@test "a wrong proposal is refuted and changes nothing" {
  start_scripted_model < <(
    echo 'rules:'
    propose_once 'cable_decode.edition: value 1066' 'cable_decode.words: value NULL'
    echo '- {say: "I cannot tell."}'
  )
  with_model
  assert_json "$W/rescue.json" '.rounds[0].exchanges[0].ruling.contracts | map(.confirmed) == [false, false] and
    (.[0].objection | contains("no way in runs more")) and (.[1].objection | contains("an experiment refutes it"))'
  [[ ! -e $W/proposals.txt ]]
  cmp "$BATS_FILE_TMPDIR/by-rules/cable/contracts.json" "$W/contracts.json"
  diff -r "$BATS_FILE_TMPDIR/by-rules/cable/oss-fuzz" "$W/oss-fuzz"
}

@test "an agent's contracts open a way in and a later call, and each mistake is named" {
  printf '%s\n' 'cable_open.size: value 1' 'cable_decode.year: value 1' 'cable_decode.edition: value NEWEST' \
    'cable_decode.data: document data' 'cable_decode.data: output 8' 'cable_decode.return: released-by cable_charge' \
    'the edition is 1907' >wrong.txt
  run -1 "$BIN/prove" "$W" --contracts wrong.txt
  for words in 'is no public function.' 'no parameter `year`' 'NEWEST is no number' 'cannot tell a length' \
    'is no buffer' 'may be called with only that' 'expected "function.parameter:"'; do
    assert_output_has "$words"
  done

  printf '%s\n' '# From the header.' 'cable_decode.edition: value 1907' 'cable_charge.tariff: value 4711' >right.txt
  lorimer_make prove PROJECT=cable CONTRACTS="$PWD/right.txt"
  assert_json "$W/prove.json" '.contracts | length == 2 and all(.confirmed and .way_in == "cable_decode")'
  grep -q 'cable_charge(.*4711' "$W/oss-fuzz/cable_decode_fuzzer.c"

  echo 'cable_gone.size: value 1' >"$W/proposals.txt"
  run -0 lorimer_make pipeline PROJECT=cable
  assert_output_has 'is left out: cable_gone is no public function'
  assert_json "$W/summary.json" '.outcome == "shallow"'
}

@test "the library's crash on shallow input refuses the harness, and is a finding all the same" {
  echo 'static void fuzz_run(FuzzBytes input) { cable_is_urgent(fuzz_copy(input), input.size, 1907); }' >urgent.c
  run -1 "$BIN/prove" "$W" --harness urgent.c
  id=$(jq -r .harness.finding "$W/prove.json")
  assert_output_has "kept as the finding $id."
  lorimer_make pipeline PROJECT=cable
  assert_json "$W/findings.json" ".findings | length == 1 and (.[0] | .id == \"$id\" and .verdict == \"unclear\" and
    .status == \"open\" and .function == \"cable_is_urgent\" and .kind == \"heap-buffer-overflow\")"
  grep -q cable_is_urgent "$W/findings/$id/harness.c"
  diff -r "$BATS_FILE_TMPDIR/by-rules/cable/oss-fuzz" "$W/oss-fuzz"
}

@test "a harness's own crash is no finding, and its long input is kept whole" {
  cat >own.c <<'END'
static void fuzz_run(FuzzBytes input) {
  int *volatile words = input.size > 35000 ? NULL : fuzz_room(sizeof(int));
  *words = 0;
  cable_free(cable_decode(input.data, input.size, 1907, words));
}
END
  run -1 "$BIN/prove" "$W" --harness own.c
  assert_output_has 'a crash was blamed on its harness'
  cmp "$BATS_FILE_TMPDIR/cable/samples/long.cable" "$W/$(jq -r .harness.crash "$W/prove.json")/input"
  assert_json "$W/findings.json" '.findings == []'
}

@test "a constant document drives no entry, and without a test of success no seed is accepted" {
  cat >constant.c <<'END'
static void fuzz_run(FuzzBytes input) {
  static const uint8_t known[] = "Arriving 9.40, stop~\n\xf0!`{";
  int words;
  if (cable_is_address(fuzz_text(input)) || input.size > 0)
    cable_free(cable_decode(known, sizeof known, 1907, &words));
}
END
  lorimer_make prove PROJECT=cable HARNESS="$PWD/constant.c"
  assert_json "$W/prove.json" '.harness | .emitted and .accepted_seeds == 0 and (.tests_success | not)'
  assert_json "$W/summary.json" '.outcome == "shallow" and
    any(.entries[]; .function == "cable_decode" and (.driven | not) and (.obstacle | contains("a constant")))'
}
