#!/usr/bin/env bats
# Wrong and hostile values given to `make pipeline`, and wrong calls of each tool.
# shellcheck disable=SC2016  # Unexpanded text is the subject here.

load helpers

setup() {
  cd "$BATS_TEST_TMPDIR" || return
  export WORKDIR=work
}

@test "an unknown or missing project lists the known ones, and makes no folder" {
  run -2 lorimer_make pipeline PROJECT=nonesuch
  assert_output_has 'unknown project "nonesuch"'
  assert_output_has " lz4 "
  run -2 lorimer_make pipeline
  assert_output_has " lz4 "
  assert_equal "$(ls -A)" ""
}

@test "a hostile value is refused as it was typed, and nothing in it runs" {
  for name in PROJECT SOURCE RECIPE UPSTREAM FUNCTION SEED BUDGET; do
    for value in '$(shell touch made)' '`touch made`' "a'; touch made; '" 'a"b' 'a b' '../../absent' '--help'; do
      run -2 lorimer_make pipeline PROJECT=twin SOURCE="$LIBS/twin" "$name=$value"
      assert_output_has "$value"
    done
  done
  assert_equal "$(find . -mindepth 1 -not -name 'separate-stderr*')" ""
}

@test "a hostile WORKDIR is only a folder's name" {
  local workdir='-x/../a $(shell touch made) `touch made` "b" '\''c'\'' #%'
  mkdir ./-x empty
  run -2 lorimer_make pipeline PROJECT=empty SOURCE=empty WORKDIR="$workdir"
  [[ -d ./$workdir/empty/settings ]]
  assert_equal "$(find . -name made)" ""
}

@test "a ~ that the shell left alone is the home folder" {
  mkdir -p home/empty
  HOME=$PWD/home run -2 lorimer_make pipeline PROJECT=empty 'SOURCE=~/empty' 'WORKDIR=~/work'
  assert_json home/work/empty/settings/source.json '.source | endswith("/home/empty")'
}

@test "a folder of the user's is never taken for the work folder" {
  cp -r "$LIBS/twin" twin
  run -2 lorimer_make pipeline PROJECT=twin SOURCE=twin WORKDIR=.
  assert_output_has "not Lorimer's"
  diff -r "$LIBS/twin" twin
}

@test "a project with no way in fails with the cause, and still has its report" {
  mkdir sums
  echo 'int sums_add(int a, int b);' >sums/sums.h
  printf '#include "sums.h"\nint sums_add(int a, int b) { return a + b; }\n' >sums/sums.c
  run -2 lorimer_make pipeline PROJECT=sums SOURCE=sums
  assert_output_has "no harness: no public function was seen to take bytes or text from outside"
  [[ -f work/sums/report/index.html && ! -e work/sums/oss-fuzz ]]
}

@test "every tool has --help and --version, and exits with 2 on a wrong call" {
  for main in "$ROOT"/tools/*/main.cpp; do
    name=$(basename "$(dirname "$main")")
    run -0 "$BIN/$name" --help
    assert_output_has "Usage: $name "
    run -0 "$BIN/$name" --version
    assert_output_has "$name (Lorimer) "
    run -2 --separate-stderr "$BIN/$name" --no-such-option
    assert_equal "$output" ""
  done
}
