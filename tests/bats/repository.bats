#!/usr/bin/env bats
# The patch that `make contribute` writes for a project's own repository.
# shellcheck disable=SC2016,SC2030,SC2031  # The dollars are those of the build files; each test has its own W.

load helpers
load gauge

setup_file() {
  prepare_gauge
}

setup() {
  restore_gauge
  PATCH=$W/contribution/fuzzing.patch
}

# Usage: add_input DOCUMENT. Finding it then does not depend on how busy the machine is.
add_input() {
  mkdir -p "$W/corpus/gauge_parse_fuzzer"
  { printf %s "$1" && head -c "$(jq .trailer "$W/oss-fuzz/gauge_parse_fuzzer.json")" /dev/zero; } \
    >"$W/corpus/gauge_parse_fuzzer/trigger"
}

commit_all() {
  git init --quiet
  git add --all
  git -c user.name=test -c user.email=test@example.org commit --quiet --message all
}

@test "an open bug is named and its input kept out; once fixed, it fails the project's tests if it returns" {
  printf '%s\n' 'libgauge.a: gauge.o' $'\t$(AR) rcs $@ $^' 'check: libgauge.a' $'\t@echo own tests' >"$LIBRARY/Makefile"
  plant BOUND '  if (place > MARKS) return;'
  add_input $'M\10'
  run -2 gauge fuzz DURATION=1s SANITIZERS=address
  id=$(jq -r '.findings[0].id' "$W/findings.json")
  mkdir "$W/oss-fuzz/gauge_parse_fuzzer_seed_corpus"
  cp "$W/findings/$id/input" "$W/oss-fuzz/gauge_parse_fuzzer_seed_corpus/crash"
  run -0 "$BIN/contribute" "$W" --contact c@example.org
  assert_output_has "1 bug is still open ($id)"
  assert_equal "$(find "$W/contribution" -type f -exec cmp --silent "$W/findings/$id/input" {} \; -print)" ""
  run -1 grep -E '^diff .*(regressions|crash)' "$PATCH"
  rm -r "$W/oss-fuzz/gauge_parse_fuzzer_seed_corpus"

  mend
  gauge replay
  run -0 gauge contribute CONTACT=c@example.org HOLDER='Gauge & Co'
  refute_output_has "still open"
  refute_output_has "replay of the fixed findings fails"
  cp -r "$LIBRARY" "$BATS_TEST_TMPDIR/clone"
  cd "$BATS_TEST_TMPDIR/clone"
  commit_all
  git apply "$PATCH"
  assert_equal "$(git status --porcelain | xargs)" "M Makefile ?? .clusterfuzzlite/ ?? .github/ ?? fuzz/"
  assert_equal "$(grep -rho 'Copyright.*' fuzz .clusterfuzzlite | sort -u)" "Copyright $(date -u +%Y) Gauge & Co"
  run -0 make check CC=gcc
  assert_output_has "own tests"
  [[ $output =~ findings:\ [1-9][0-9]*\ passed,\ 0\ failed ]]
  LIBRARY=$PWD plant BOUND '  if (place > MARKS) return;'
  for compiler in gcc clang; do
    run -2 make check CC="$compiler"
    assert_output_has "$id fails again"
    assert_output_has heap-buffer-overflow
  done
}

@test "an input is replayed under its own sanitizer, and with its own harness if that has changed" {
  plant SCALE '  meter->level = base * 4;'
  add_input 'A1'
  run -2 gauge fuzz DURATION=1s SANITIZERS=undefined
  mend
  echo '// Changed.' >>"$W/harnesses/gauge_parse/harness.c"
  gauge replay
  gauge contribute CONTACT=c@example.org
  cd "$LIBRARY"
  git apply "$PATCH"
  ls fuzz/regressions/earlier_*_fuzzer.c fuzz/regressions/undefined/earlier_*_fuzzer/*
  CC=gcc bash fuzz/replay.sh
  plant SCALE '  meter->level = base * 4;'
  CC=gcc run -1 bash fuzz/replay.sh
  assert_output_has "signed integer overflow"
}

@test "ClusterFuzzLite builds a project that lies in a subfolder and has a fuzz/ of its own" {
  cd "$BATS_TEST_TMPDIR"
  mkdir -p top/libs
  cp -r "$LIBS/pairs" top/libs/
  (cd top && commit_all)
  W=$WORKDIR/pairs
  lorimer_make pipeline PROJECT=pairs SOURCE=top/libs/pairs
  sed --in-place 's/^sanitizers:.*/sanitizers: [address, memory]/' "$W/oss-fuzz/project.yaml"
  run -0 "$BIN/contribute" "$W" --contact c@example.org
  assert_output_has 'have yours run `bash fuzz/lorimer/replay.sh`'
  git -C top apply "$W/contribution/fuzzing.patch"
  assert_equal "$(git -C top status --porcelain | xargs)" "?? .clusterfuzzlite/ ?? .github/ ?? libs/pairs/fuzz/lorimer/"
  for text in 'sanitizer: [address, memory]' pull_request: schedule: "'batch'" 'mode: prune' storage-repo; do
    grep -F "$text" top/.github/workflows/clusterfuzzlite.yml
  done
  grep -x 'base_os_version: ubuntu-24-04' top/.clusterfuzzlite/project.yaml
  grep -x 'FROM .*:ubuntu-24-04' top/.clusterfuzzlite/Dockerfile

  # The Dockerfile's steps.
  mkdir src scratch out
  cp -r top src/pairs
  cp top/.clusterfuzzlite/build.sh src/
  flags=-fsanitize=address,fuzzer-no-link
  env -C "src/$(sed -n 's/^WORKDIR //p' top/.clusterfuzzlite/Dockerfile)" SRC="$PWD/src" WORK="$PWD/scratch" \
    OUT="$PWD/out" CC=clang CXX=clang++ CFLAGS=$flags CXXFLAGS=$flags LIB_FUZZING_ENGINE=-fsanitize=fuzzer \
    SANITIZER=address bash -eu "$PWD/src/build.sh"
  assert_json "$W/selection.json" ".chosen[0].seeds == $(unzip -Z1 out/*_seed_corpus.zip | wc -l)"
  out/pairs_parse_fuzzer -runs=10

  run -0 lorimer_make contribute PROJECT=pairs CONTACT=c@example.org
  assert_equal "$(cat "$W/contribution/fuzzing.patch")" ""
}

# Usage: apply_with BUILD-FILE LINE... Leaves the library, with that file and the patch, as the current folder.
apply_with() {
  rm -rf "$BATS_TEST_TMPDIR/patched" "$W"/source/{CMakeLists.txt,meson.build}
  printf '%s\n' "${@:2}" >"$W/source/$1"
  "$BIN/contribute" "$W" --contact c@example.org
  cp -r "$W/source" "$BATS_TEST_TMPDIR/patched"
  cd "$BATS_TEST_TMPDIR/patched" || return
  git apply "$PATCH"
}

@test "the replay is among the tests of CMake, Meson and Automake" {
  apply_with CMakeLists.txt 'cmake_minimum_required(VERSION 3.13)' 'project(gauge C)' 'add_library(gauge gauge.c)'
  cmake -S . -B out -G Ninja
  ctest --test-dir out --verbose | grep '0 passed, 0 failed'
  cd ..
  apply_with meson.build "project('gauge', 'c')" "library('gauge', 'gauge.c')"
  meson setup out
  meson test -C out --verbose | grep '0 passed, 0 failed'
  cd ..
  apply_with Makefile.am 'bin_PROGRAMS ='
  printf '%s\n' 'AC_INIT([gauge], [1])' 'AM_INIT_AUTOMAKE([foreign])' AC_PROG_CC 'AC_CONFIG_FILES([Makefile])' AC_OUTPUT >configure.ac
  autoreconf --install
  mkdir out && cd out && ../configure
  make check | grep '0 passed, 0 failed'
}
