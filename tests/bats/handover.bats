#!/usr/bin/env bats
# `make check` and `make contribute`. The rules about files alone have unit tests.
# shellcheck disable=SC2016  # The dollars are those of build.sh.

load helpers

setup_file() {
  lorimer_make pipeline PROJECT=run SOURCE="$LIBS/shapes/run"
}

setup() {
  cp -a "$WORKDIR/run" "$BATS_TEST_TMPDIR/run"
  W=$BATS_TEST_TMPDIR/run
}

# Usage: assert_refused LINE-FOR-THE-END-OF-BUILD.SH CAUSE
assert_refused() {
  echo "$1" | cat "$WORKDIR/run/oss-fuzz/build.sh" - >"$W/oss-fuzz/build.sh"
  run -1 "$BIN/check" "$W"
  assert_output_has "$2"
}

@test "check passes a generated directory, and lists only the builds that passed" {
  echo '[[ $SANITIZER != undefined ]]' >>"$W/oss-fuzz/build.sh"
  run -0 "$BIN/check" "$W"
  assert_output_has "left out  libfuzzer, undefined"
  assert_output_has "passed    $(find "$W/oss-fuzz" -type f | wc -l) files"
  grep -Fx 'sanitizers: [address, memory]' "$W/oss-fuzz/project.yaml"
  grep -Fx 'fuzzing_engines: [libfuzzer, afl]' "$W/oss-fuzz/project.yaml"
  run -0 "$BIN/contribute" "$W" --contact c@example.org
  assert_output_has "the undefined build for libfuzzer is left out"
  run -0 lorimer_make check PROJECT=run
  grep -Fx 'sanitizers: [address, undefined, memory]' "$WORKDIR/run/oss-fuzz/project.yaml"
}

@test "a directory of the first release is written again, lean and with the headers, and then passes" {
  cd "$BATS_TEST_TMPDIR"
  tar --extract --file "$ROOT/tests/stored/format-1.tar.xz"
  mkdir work/twin/oss-fuzz/twin_decode_runs_fuzzer_seed_corpus
  printf '\1a\2b' >work/twin/oss-fuzz/twin_decode_runs_fuzzer_seed_corpus/mine
  WORKDIR=$PWD/work run -0 lorimer_make check PROJECT=twin SOURCE=twin
  grep -x "# Copyright $(date -u +%Y) Google LLC" work/twin/oss-fuzz/build.sh
  assert_equal "$(find work/twin/oss-fuzz/*_seed_corpus -type f -printf %f)" mine
  unzip -l work/twin/build/oss-fuzz/out/twin_decode_runs_fuzzer_seed_corpus.zip | grep /mine
}

@test "a build's own tool may wrap an unsigned number in silence, as under OSS-Fuzz" {
  echo '$CC $CFLAGS -x c - -o wrap <<<"int main(int n, char** v) { return 0u - n == 0; }"; [[ -z $(./wrap 2>&1) ]]' \
    >>"$W/oss-fuzz/build.sh"
  "$BIN/check" "$W"
  grep -Fx 'sanitizers: [address, undefined, memory]' "$W/oss-fuzz/project.yaml"
}

@test "a seed that fails under UBSan leaves that build out, with the place and the fault" {
  echo 'echo "int LLVMFuzzerTestOneInput(char* data, long size) { return size == 777 && 1 << size == 5; }" >shift.c
    $CC $CFLAGS -c shift.c && $CXX $CXXFLAGS shift.o $LIB_FUZZING_ENGINE -o "$OUT/extra"
    head -c 777 /dev/zero >s && zip -q "$OUT/extra_seed_corpus.zip" s' >>"$W/oss-fuzz/build.sh"
  run "$BIN/check" "$W"
  [[ $output == *"left out  libfuzzer, undefined"*"shift.c:1:"*"runtime error: shift exponent 777"* ]]
}

@test "each rule about a build can fail" {
  local link='$CXX $CXXFLAGS $LIB_FUZZING_ENGINE -x c++ - -o "$OUT/extra"'
  local entry='extern \"C\" int LLVMFuzzerTestOneInput(char* data, long size)'
  assert_refused 'false' "build.sh fails"
  assert_refused 'rm "$OUT"/*' "no fuzz target"
  assert_refused 'echo unquoted >"$OUT/run_decode_fuzzer.dict"' "dictionary does not load"
  assert_refused "$link -Wl,--no-as-needed -lz <<<\"$entry { return 0; }\"" "shared library libz"
  assert_refused "$link -fno-sanitize=address <<<\"$entry { return 0; }\"" "not built with the sanitizer"
  assert_refused "$link -include unistd.h <<<\"$entry { if (access(\\\"\$OUT/extra\\\", 0)) __builtin_trap(); return 0; }\"" 'once $OUT is moved'
  assert_refused "$link <<<\"$entry { if (size == 777) __builtin_trap(); return 0; }\"; head -c 777 /dev/zero >s; zip -q \"\$OUT/extra_seed_corpus.zip\" s" "its seeds"
}

@test "contribute asks for a contact, and offers the decoder but not the encoder" {
  run -2 "$BIN/contribute" "$W"
  assert_output_has CONTACT=
  run -0 "$BIN/contribute" "$W" --contact committer@example.org
  [[ $output == *"left out as writers"*run_encode_fuzzer* ]]
  cd "$W/contribution"
  assert_equal "$(echo new-project/run/*.c)" new-project/run/run_decode_fuzzer.c
  grep -F 'primary_contact: "committer@example.org"' new-project/run/project.yaml
  [[ -f clusterfuzzlite/.clusterfuzzlite/build.sh && -f clusterfuzzlite/.github/workflows/clusterfuzzlite.yml ]]
  grep -q "must agree" DESCRIPTION.md
}

@test "the description names a version, but not the fingerprint of a folder outside git" {
  jq '.version = "1.2"' "$WORKDIR/run/origin.json" >"$W/origin.json"
  "$BIN/contribute" "$W" --contact c@example.org
  grep "^In their short trials on version 1.2, the targets" "$W/contribution/DESCRIPTION.md"
  jq '.version = .files' "$WORKDIR/run/origin.json" >"$W/origin.json"
  "$BIN/contribute" "$W" --contact c@example.org
  grep "^In their short trials, the targets" "$W/contribution/DESCRIPTION.md"
}

@test "a decompressor is no writer, though its name ends like one" {
  sed -i 's/"isf": "run_decode"/"isf": "run_decompress"/' "$W/harnesses/run_decode/triplet.json"
  grep -q run_decompress "$W/harnesses/run_decode/triplet.json"
  "$BIN/contribute" "$W" --contact committer@example.org
  [[ -f $W/contribution/new-project/run/run_decode_fuzzer.c ]]
}

@test "what is contributed in a new year has that year" {
  SOURCE_DATE_EPOCH=$(date -d 2099-06-01 +%s) "$BIN/contribute" "$W" --contact c@example.org
  cd "$W/contribution/new-project/run"
  assert_equal "$(grep -rho 'Copyright.*' . | sort -u)" "Copyright 2099 Google LLC"
}

@test "an existing project is only read, and is offered only what adds coverage" {
  cp -r "$W/oss-fuzz" "$BATS_TEST_TMPDIR/same"
  rename_target() { sed -i 's|"$OUT/$target"|"$OUT/their_$target"|' "$1/build.sh"; }
  rename_target "$BATS_TEST_TMPDIR/same"
  run -0 "$BIN/contribute" "$W" --contact c@example.org --existing "$BATS_TEST_TMPDIR/same" --duration 2s
  assert_output_has "no harness adds coverage"

  cp -r "$BATS_TEST_TMPDIR/same" "$BATS_TEST_TMPDIR/weak"
  for file in "$BATS_TEST_TMPDIR"/weak/*.c; do
    echo 'int LLVMFuzzerTestOneInput(const char* data, long size) { return 0; }' >"$file"
  done
  cp -r "$BATS_TEST_TMPDIR/weak" "$BATS_TEST_TMPDIR/before"
  "$BIN/contribute" "$W" --contact c@example.org --existing "$BATS_TEST_TMPDIR/weak" --duration 1s
  [[ -f $W/contribution/additions/lorimer/run_decode_fuzzer.c ]]
  diff -r "$BATS_TEST_TMPDIR/before" "$BATS_TEST_TMPDIR/weak"
}
