#!/usr/bin/env bats
# archive-objects, with the tools and flags of OSS-Fuzz's images.
# shellcheck disable=SC2016  # The dollars are those of the builds.

load helpers

setup() {
  cd "$BATS_TEST_TMPDIR" || return
  mkdir bin
  printf '#include <stdlib.h>\nint calls;\nvoid* part(void) { return malloc(++calls); }\n' >part.c
  printf 'void* part(void);\nint main(void) { return !part(); }\n' >main.c
}

# Usage: archive CFLAGS MODE
archive() {
  PATH=$PWD/bin:$PATH WORK=$PWD CC=clang CXX=clang++ CFLAGS=$1 CXXFLAGS=$1 bash -euc 'source "$0"
    $CC -c part.c main.c && ar rcs libpart.a part.o && $CC main.o libpart.a -o program
    archive-objects $1 program all.a' "$ROOT/oss-fuzz-templates/compiler-wrapper/activate.sh" "$2"
}

assert_application() {
  assert_equal "$(nm -P all.a | grep -oE '^\w*(main|malloc)' | xargs)" "application_main application_malloc"
  objdump -h all.a | grep application_state
}

@test "under the introspector's link-time optimisation" {
  local flags='-O0 -flto -fno-inline-functions -fuse-ld=gold -Wno-unused-command-line-argument'
  archive "$flags" --application
  assert_application
  archive "$flags" ''
  nm all.a | grep ' T part'
}

@test "an nm that lacks the newer formats serves, and one that fails stops the build" {
  printf '#!/bin/bash\n[[ $* != *just-symbols* ]] && exec %s "$@"\n' "$(type -P nm)" >bin/nm
  chmod +x bin/nm
  archive -O1 --application
  assert_application
  printf '#!/bin/sh\nexit 1\n' >bin/nm
  run ! archive -O1 --application
}

@test "the project's build is not told of the fuzzing engine, and the lines after it still are" {
  run -0 env WORK="$PWD" CC=clang CXX=clang++ CFLAGS= CXXFLAGS= LIB_FUZZING_ENGINE=engine.a bash -euc 'source "$0"
    printenv LIB_FUZZING_ENGINE || echo "hidden $LIB_FUZZING_ENGINE"' "$ROOT/oss-fuzz-templates/compiler-wrapper/activate.sh"
  assert_equal "$output" "hidden engine.a"
}
