#!/usr/bin/env bats
# `make fuzz` and `make audit`: each kind of bug, each fuzzer, and a project's own harnesses.

load helpers
load gauge
load scripted

setup_file() {
  prepare_gauge
}

setup() {
  restore_gauge
}

teardown() {
  end_background
}

# Usage: assert_found_and_fixed KIND FUNCTION
# The input in the corpus makes this independent of how busy the machine is.
assert_found_and_fixed() {
  mkdir -p "$W/corpus/gauge_parse_fuzzer"
  for filler in {1..20}; do
    { printf 'A1D1M\1L%c' "${filler: -1}" && head -c "$(jq .trailer "$W/oss-fuzz/gauge_parse_fuzzer.json")" /dev/zero; } \
      >"$W/corpus/gauge_parse_fuzzer/$filler"
  done
  run -2 gauge fuzz DURATION=2s
  assert_ledger "[[\"bug\", \"open\", \"$1\", \"$2\"]]"
  assert_json "$W/findings.json" '.not_reproduced == []'
  # The reproducer says how it is built.
  program=$W/$(jq -r '.findings[0].reproducer' "$W/findings.json")
  mapfile -t flags < <(grep '^//' "$program" | grep -oP -- ' \K-[fW][\w=,-]*\w')
  run -1 grep -E '^  (if|for|switch) \(' "$program"
  clang -g -no-pie "${flags[@]}" -I "$LIBRARY" "$program" "$LIBRARY/gauge.c" -o "$BATS_TEST_TMPDIR/show"
  UBSAN_OPTIONS=print_stacktrace=1 run ! "$BATS_TEST_TMPDIR/show"
  assert_output_has "in $2"
  run -2 gauge replay
  mend
  run -0 gauge replay
  assert_ledger "[[\"bug\", \"fixed\", \"$1\", \"$2\"]]"
}

# Usage: add_harness FILE STATEMENTS
add_harness() {
  mkdir -p "$LIBRARY/fuzz"
  printf '#include "../gauge.h"\nint LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {\n%s\nreturn 0;\n}\n' \
    "$2" >"$LIBRARY/fuzz/$1"
}

@test "the correct library gives no finding under any sanitizer" {
  run -0 gauge fuzz DURATION=3s
  assert_ledger '[]'
  assert_json "$W/findings.json" '.not_reproduced == []'
  assert_json "$W/fuzz.json" '.sanitizers == ["address", "undefined", "memory", "allocation"] and .executions > 0'
  assert_output_has "Coverage"
}

@test "plain free is no hypothesis for an object that clients give to the library's releaser" {
  assert_json "$W/contracts.json" '[.contracts.gauge_parse.result.hypotheses[].releaser // empty] == ["gauge_free"]'
}

@test "a signed overflow is one bug" {
  plant SCALE '  meter->level = base * 4;'
  assert_found_and_fixed signed-integer-overflow amplify
}

@test "a value that was never set is one bug" {
  plant START ''
  assert_found_and_fixed use-of-uninitialized-value lower
}

@test "the pipeline itself shows both on a small library's seeds, and sees them fixed" {
  plant SCALE '  meter->level = base * 4;'
  plant START ''
  run -0 gauge pipeline SANITIZERS=undefined,memory
  assert_ledger '[["bug", "open", "signed-integer-overflow", "amplify"],
    ["bug", "open", "use-of-uninitialized-value", "lower"]]'
  assert_output_has 'Findings  2 bug'
  mend
  run -0 gauge pipeline SANITIZERS=
  assert_json "$W/findings.json" '[.findings[].status] == ["fixed", "fixed"]'
  [[ $W/memory.stamp -nt $W/selection.json ]]
  run -0 gauge pipeline SANITIZERS=thread
  assert_output_has 'SANITIZERS=thread: expected some of: address undefined memory allocation'
}

@test "a value that the C library sets behind the sanitizer's back is no bug" {
  plant SCALE '  int salt; arc4random_buf(\&salt, sizeof salt); if (salt == base) abort();'
  run -0 gauge pipeline SANITIZERS=memory
  assert_ledger '[["unclear", "open", "use-of-uninitialized-value", "amplify"]]'
  assert_json "$W/findings.json" 'any(.findings[0].evidence[]; startswith("arc4random_buf may"))'
}

@test "an allocation that is not checked is one bug" {
  plant ROOM '  int is_valid = 1;'
  assert_found_and_fixed SEGV set_mark
}

@test "a library that gives up when memory runs out has no bug" {
  plant ROOM '  int is_valid = 1; if (meter->marks == NULL) abort();'
  run -0 gauge fuzz DURATION=1s SANITIZERS=allocation
  assert_ledger '[["resource", "open", "ABRT", "gauge_parse"]]'
}

@test "AFL++ and a model's mutator add to the same corpus, and the harnesses stay as they are" {
  start_scripted_model <<<'rules: [{say: "4c314131"}]'
  run -0 gauge fuzz DURATION=4s SANITIZERS=address MODES="aflpp llm-mutated" LLM_URL="$MODEL_URL" LLM_MODEL=m
  refute_output_has "stage"
  assert_json "$W/fuzz.json" '.executions > 0 and .not_fuzzed == []'
  grep -q "is an input in the format" "$MODEL_LOG"
}

@test "SINCE takes the harnesses that enter a changed function" {
  cp -r "$LIBS/twin" twin
  git init --quiet twin
  git -C twin add .
  git -C twin -c user.name=test -c user.email=test@example.org commit --quiet --message first
  sed --in-place 's/total += data\[i\]/total += 2 * data[i]/' twin/twin.c
  run -0 lorimer_make fuzz PROJECT=twin SOURCE=twin DURATION=1s SANITIZERS=address SINCE=HEAD
  assert_output_has "Changed since HEAD: twin_decode_runs"
  assert_json "$WORKDIR/twin/fuzz.json" '[.harnesses[].name] == ["twin_decode_runs_fuzzer"]'
  run -2 lorimer_make fuzz PROJECT=twin SINCE=--help
  assert_output_has "SINCE=--help"
}

@test "an unknown sanitizer is refused with the known ones" {
  run -2 gauge fuzz SANITIZERS=thread
  assert_output_has "SANITIZERS=thread: expected some of: address"
}

@test "a C library's harness in C++ is tried and fuzzed too" {
  mkdir "$LIBRARY/fuzz"
  cat >"$LIBRARY/fuzz/owning.cc" <<'END'
#include <memory>
extern "C" {
#include "../gauge.h"
}
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const std::unique_ptr<gauge, void (*)(gauge*)> meter(gauge_parse(data, size), gauge_free);
  return 0;
}
END
  run -0 gauge audit
  assert_json "$W/audit.json" '[.harnesses[] | [.file, .passed, .branches > 10]] == [["fuzz/owning.cc", true, true]]'
  run -0 gauge fuzz DURATION=1s SANITIZERS=address
  assert_json "$W/fuzz.json" '[.harnesses[].name] == ["gauge_parse_fuzzer", "own-owning_fuzzer"]'
}

@test "audit, fuzz and compare find a project's own harnesses without a recipe" {
  add_harness good_fuzzer.c 'gauge* meter = gauge_parse(data, size); if (meter) gauge_free(meter);'
  add_harness leaky.c 'gauge_parse(data, size);'
  add_harness broken.c 'gauge_forget(data, size);'
  run -0 gauge audit
  assert_json "$W/audit.json" '[.harnesses[] | [.file, .tried, .passed]] == [
    ["fuzz/broken.c", false, false], ["fuzz/good_fuzzer.c", true, true], ["fuzz/leaky.c", true, false]]'
  assert_json "$W/audit.json" '(.harnesses[2].problems[0] | startswith("leak")) and .missed == ["gauge_level"]'

  run -0 gauge fuzz DURATION=1s SANITIZERS=address
  assert_output_has "fuzz/leaky.c is left out"
  assert_json "$W/fuzz.json" '[.harnesses[].name] == ["gauge_parse_fuzzer", "own-good_fuzzer_fuzzer"]'
  assert_json "$W/summary.json" '[.harnesses[].name] == ["gauge_parse_fuzzer"]'

  run -0 gauge compare DURATION=1s
  assert_output_has "fuzz/broken.c is left out"
  assert_json "$W/compare.json" '.maintainers.branches > 0'
}
