#!/usr/bin/env bats
# The benchmark of known bugs, on a library of three faults whose fixes form a series of patches.

load helpers

# Usage: add_patch NAME SED-SCRIPT
add_patch() {
  cp -r b a
  sed --in-place "$2" b/memo.c
  diff --unified a/memo.c b/memo.c >"memo/debian/patches/$1" || true
  echo "$1" >>memo/debian/patches/series
  rm -r a
}

setup() {
  mkdir -p "$BATS_TEST_TMPDIR"/{memo/debian/patches,memo/samples,b}
  cd "$BATS_TEST_TMPDIR" || return
  printf 'plain text' >memo/samples/first
  echo 'int memo_parse(const unsigned char* data, unsigned long size);' >memo/memo.h
  tee memo/memo.c >b/memo.c <<'END'
#include "memo.h"
static int shallow(const unsigned char* data, unsigned long size) {
  return data[size];
}
static int hidden(const unsigned char* data) {
  return data[-1];
}
static int harmless(const unsigned char* data) {
  return data[0] + 1;
}
int memo_parse(const unsigned char* data, unsigned long size) {
  if (size < 12) return size > 0 ? harmless(data) : 0;
  if (data[0] == 'B' && data[5] == 'u' && data[9] == 'g' && data[11] == '!') return shallow(data, size);
  return data[1] * data[1] == 3 ? hidden(data) : 0;
}
END
  add_patch comments '1a /* These two lines */\n/* move all the others. */'
  add_patch harmless 's/+ 1;/+ 2;/'
  add_patch shallow 's/data\[size\]/data[size - 1]/'
  add_patch hidden 's/data\[-1\]/data[0]/'
  cat >bugs.yaml <<'END'
projects:
  memo: {source: memo}
bugs:
  - {project: memo, patch: harmless, function: harmless}
  - {project: memo, patch: shallow, function: shallow}
  - {project: memo, patch: hidden, function: hidden}
END
}

@test "a bug is reached when its lines run, and triggered when its own patch ends the failure" {
  run -0 lorimer_make known-bugs BUGS=bugs.yaml DURATION=3s
  assert_output_has '| generated | 3 | 2 | 1 |'
  results=$WORKDIR/known-bugs/results.json
  assert_json "$results" '.problems == [] and all(.bugs[]; .lines == 1)'
  for set in generated aimed; do
    assert_json "$results" '[.bugs[].encounters[] | select(.harness_set == "'$set'") | [.reached != null, .triggered != null]]
      == [[true, false], [true, true], [false, false]]'
  done
  [[ ! -e $WORKDIR/known-bugs/memo/source/debian ]]
}

@test "HARNESS_SETS leaves the aimed sets out, and refuses a set that it does not know" {
  WORKDIR=general run -0 lorimer_make known-bugs BUGS=bugs.yaml DURATION=1s HARNESS_SETS=generated
  assert_json general/known-bugs/results.json '.problems == [] and ([.bugs[].encounters[].harness_set] | unique) == ["generated"]'
  run -2 lorimer_make known-bugs BUGS=bugs.yaml HARNESS_SETS=mine
  assert_output_has '"mine" is not one of'
}

@test "a patch that the series lacks is named, and its bugs still count" {
  sed --in-place 's/patch: hidden/patch: misspelt/' bugs.yaml
  WORKDIR=other run -0 lorimer_make known-bugs BUGS=bugs.yaml DURATION=1s
  assert_output_has 'the series of memo has no patch misspelt'
  assert_json other/known-bugs/results.json '(.bugs | length) == 3'
}
