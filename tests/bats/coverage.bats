#!/usr/bin/env bats
# cov-report against llvm-cov itself, and against a count made from tests/libs/twin/twin.c.

load helpers

# Usage: target NAME CALL
target() {
  printf '#include "twin.h"\n#include <stdlib.h>\n#include <string.h>\n%s\n' \
    "int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) { $2; return 0; }" >"$1.c"
  clang -fsanitize=fuzzer -fprofile-instr-generate -fcoverage-mapping -I "$LIBS/twin" "$1.c" "$LIBS/twin/twin.c" -o "$1"
}

setup() {
  cd "$BATS_TEST_TMPDIR" || return
  target brackets 'char* text = strndup((const char*)data, size); if (*text == 33) abort(); twin_parse_brackets(text); free(text)'
  target runs 'twin_decode_runs(data, size)'
  printf '()' >pair
  printf 'x' >odd
  printf '!' >crash
}

@test "on one target it agrees with llvm-cov report" {
  LLVM_PROFILE_FILE=one.profraw ./brackets pair
  llvm-profdata merge one.profraw -o one.profdata
  read -ra row < <(llvm-cov report brackets -instr-profile one.profdata "$LIBS/twin/twin.c" | grep '^TOTAL')
  "$BIN/cov-report" --sources "$LIBS/twin" brackets pair -o report.json
  assert_json report.json ".functions == {total: ${row[4]}, reached: $((row[4] - row[5]))}"
  assert_json report.json ".lines == {total: ${row[7]}, reached: $((row[7] - row[8]))}"
  assert_json report.json ".branches == {total: ${row[10]}, reached: $((row[10] - row[11]))}"
}

# twin.c has 6 conditions in its first function and 5 in its second: 22 outcomes. "()" takes both ways at the
# loop, at each bracket and at `deepest`, one at `depth < 0` and one at the end: 10. An odd size takes 1.
@test "on two targets it is their union, without the harnesses, past an input that crashes" {
  "$BIN/cov-report" --sources "$LIBS/twin" brackets crash pair runs odd -o report.json
  assert_json report.json '.branches == {reached: 11, total: 22} and .functions == {reached: 2, total: 2}'
  assert_json report.json '.failed_inputs == ["crash"] and (.files | keys) == ["twin.c"]'
}
