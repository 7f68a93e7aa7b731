#!/usr/bin/env bats
# Machines unlike this one, each played by a program ahead of the real one.
# shellcheck disable=SC2016  # The stand-ins expand their own variables.

load helpers

setup() {
  cd "$BATS_TEST_TMPDIR" || return
  mkdir bin
  REAL_CLANG=$(command -v clang)
  PATH=$PWD/bin:$PATH
}

# Usage: stand_in PROGRAM SCRIPT
stand_in() {
  printf '#!/bin/bash\n%s\n' "$2" >"bin/$1"
  chmod +x "bin/$1"
}

@test "no program under AddressSanitizer depends on where the kernel loads it" {
  # With vm.mmap_rnd_bits=32 such a program dies now and then. Here it always does.
  stand_in clang "'$REAL_CLANG'"' "$@" || exit
    while (($# > 1)) && [[ $1 != -o ]]; do shift; done
    if readelf --dynamic "${2-}" 2>/dev/null | grep -qw PIE && grep -q __asan_init "$2"; then cp /bin/false "$2"; fi'
  echo 'int main(void) { return 0; }' | clang -fsanitize=address -x c - -o movable
  run -1 ./movable

  run -0 lorimer_make pipeline PROJECT=gauge SOURCE="$LIBS/gauge" EFFORT=0 STRICT=1
  assert_json "$WORKDIR/gauge/summary.json" '.unused_clients == [] and (.harnesses | length) == 1'
  readelf --file-header "$WORKDIR/gauge/build/oss-fuzz/out/gauge_parse_fuzzer" | grep -w EXEC
}

@test "the doctor tells AppArmor from a container, and says when addresses cannot be fixed" {
  stand_in bwrap 'echo "bwrap: setting up uid map: Permission denied" >&2; exit 1'
  stand_in sysctl 'echo 1'
  run -0 "$ROOT/pipelines/doctor.sh"
  assert_output_has "apparmor_parser --replace"
  refute_output_has containers

  stand_in sysctl 'exit 1'
  stand_in setarch 'exit 1'
  run -0 "$ROOT/pipelines/doctor.sh"
  assert_output_has containers
  refute_output_has AppArmor
  assert_output_has "addresses cannot be fixed"
}

@test "the pipeline works with the newer LLVM whose programs are in \$NEWER_LLVM" {
  [[ -n ${NEWER_LLVM-} ]] || skip "NEWER_LLVM names no folder"
  PATH=$NEWER_LLVM:$PATH run -0 lorimer_make pipeline PROJECT=newer SOURCE="$LIBS/gauge" EFFORT=0 STRICT=1
  grep -qF "clang version $("$NEWER_LLVM/clang" -dumpversion)" "$WORKDIR/newer/build/oss-fuzz/out/gauge_parse_fuzzer"
}
