#!/usr/bin/env bats
# The front Makefile and the set-up, apart from any pipeline.
# shellcheck disable=SC2016  # Unexpanded text is the subject here.

load helpers

setup() {
  cd "$BATS_TEST_TMPDIR" || return
}

# A copy of the front door with one more goal, which shows what a recipe and a make below it are given.
make_with_probe() {
  local copy="$BATS_TEST_TMPDIR/a checkout (it's new)"
  mkdir -p "$copy/pipelines"
  cp "$ROOT/Makefile" "$copy/"
  printf 'probe:\n\ttest -f $(ROOT)/Makefile\n\tprintf "%%s\\n" "$$SOURCE" "$$MAKEFLAGS"\n' >"$copy/pipelines/probe.mk"
  make --file "$copy/Makefile" probe "$@"
}

# Stand-ins for apt, sudo and the user's id, ahead of the real ones.
pretend_to_be() {
  mkdir bin
  printf '#!/bin/sh\necho %s\n' "$1" >bin/id
  printf '#!/bin/sh\necho "apt-get $*" >&2\n' >bin/apt-get
  printf '#!/bin/sh\nexit 1\n' >bin/sudo
  chmod +x bin/*
  PATH=$PWD/bin:$PATH
}

@test "make alone lists the goals" {
  run -0 make --file "$ROOT/Makefile"
  assert_output_has "  test "
  assert_output_has "  lint "
  assert_output_has "  test-sanitized "
}

@test "a value reaches recipes as typed, is never run, and stays out of MAKEFLAGS" {
  local value='$(shell touch made) `touch made` "a" '\''b'\'' $HOME # ; \ ..'
  run -0 make_with_probe SOURCE="$value"
  assert_equal "${lines[0]}" "$value"
  [[ ${lines[1]} != *SOURCE* ]]

  SOURCE=$value WORKDIR=$value SANDBOX=$value run -0 make_with_probe
  assert_equal "${lines[0]}" "$value"
  [[ ! -e made ]]
}

@test "nothing is installed when nothing is missing" {
  pretend_to_be 0
  run -0 "$ROOT/pipelines/install-packages.sh" bash make
  assert_equal "$output" ""
}

@test "root installs only what is missing" {
  pretend_to_be 0
  run -0 "$ROOT/pipelines/install-packages.sh" bash lorimer-absent
  assert_output_has "install --no-install-recommends -- lorimer-absent"
  refute_output_has bash
}

@test "a user without sudo is given the command" {
  pretend_to_be 1000
  run -1 "$ROOT/pipelines/install-packages.sh" bash lorimer-absent
  assert_output_has "  apt-get update && apt-get install --no-install-recommends lorimer-absent"
}
