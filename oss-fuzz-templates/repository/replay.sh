#!/bin/bash
# Run in the top folder of the sources. Builds the fuzz targets in a copy of them, with $CC and no fuzzer,
# and runs each input regressions/SANITIZER/TARGET/NAME, which showed a fault that has been fixed.
# A sanitizer that the compiler lacks is left out.
set -euo pipefail
# The build that this starts may run the tests again.
if [[ -n ${WRAPPER_FOLDER:-} ]]; then exit 0; fi
if [[ $(uname) != Linux ]]; then
  echo "The fuzz targets are not replayed: they need Linux."
  exit 0
fi
shopt -s nullglob
unset MAKEFLAGS MAKELEVEL MFLAGS
here=$(realpath "$(dirname "$0")")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

c_compiler=${CC:-cc}
cxx_compiler=$(sed -E 's/gcc([-0-9]*)$/g++\1/; s/clang([-0-9]*)$/clang++\1/; s/(^|[/ ])cc$/\1c++/' <<<"$c_compiler")
command -v "${cxx_compiler##* }" >/dev/null || cxx_compiler=$c_compiler
# build.sh takes one word for each.
printf '#!/bin/sh\nexec %s "$@"\n' "$c_compiler" >"$scratch/cc"
printf '#!/bin/sh\nexec %s "$@"\n' "$cxx_compiler" >"$scratch/c++"
chmod +x "$scratch/cc" "$scratch/c++"
export CC=$scratch/cc CXX=$scratch/c++ FUZZING_ENGINE=none
export ASAN_OPTIONS=allocator_may_return_null=1:detect_stack_use_after_return=1

# Prints the flags of $SANITIZER, if a program that is built with them runs.
sanitizer_flags() {
  local flags=("-fsanitize=$SANITIZER")
  if [[ $SANITIZER == undefined ]]; then
    flags=("-fsanitize=bool,bounds,builtin,enum,integer-divide-by-zero,null,object-size,return"
      "-fsanitize=returns-nonnull-attribute,shift,signed-integer-overflow,unreachable,vla-bound"
      -fno-sanitize-recover=all)
  fi
  echo 'int main(void) { return 0; }' >"$scratch/empty.c"
  if { "$CC" "${flags[@]}" "$scratch/empty.c" -o "$scratch/empty" && "$scratch/empty"; } &>/dev/null; then
    echo "${flags[*]}"
  else
    echo "$c_compiler has no working $SANITIZER sanitizer, so only a plain crash is seen." >&2
  fi
}

build() {
  local harness
  export SRC=$scratch/$SANITIZER/fuzz WORK=$scratch/$SANITIZER/work OUT=$scratch/$SANITIZER/out
  CFLAGS="-O1 -g -DFUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION $(sanitizer_flags)"
  export CFLAGS CXXFLAGS=$CFLAGS LIB_FUZZING_ENGINE=$WORK/replay.o
  mkdir -p "$WORK/sources" "$OUT"
  # Without what another build has left, which has no sanitizer.
  tar --create --exclude={.git,_build,CMakeCache.txt,'*.o','*.lo','*.a','*.la'} --warning=no-file-changed . |
    tar --extract --directory "$WORK/sources" || ((PIPESTATUS[0] == 1))
  cp -R "$here" "$SRC"
  rm -rf "$SRC"/{seeds.txt,*_seed_corpus}
  # These are the targets that some of the inputs were found with.
  for harness in "$SRC"/regressions/*.{c,cc}; do
    cp "$harness" "$SRC/"
    touch "$SRC/$(basename "${harness%.*}").json"
  done
  "$CC" -c "$SRC/replay.c" -o "$LIB_FUZZING_ENGINE"
  (cd "$WORK/sources" && bash -eu "$SRC/build.sh") &>"$scratch/log" || { cat "$scratch/log" && exit 1; }
}

passed=0
failed=0
for SANITIZER in address undefined memory; do
  export SANITIZER
  inputs=("$here/regressions/$SANITIZER"/*/*)
  # One build even with no input, so that the targets keep compiling.
  [[ ${#inputs[@]} -gt 0 || $SANITIZER == address ]] || continue
  build
  for input in "${inputs[@]}"; do
    if (cd "$WORK" && timeout 25 "$OUT/$(basename "${input%/*}")" "$input") &>"$scratch/log"; then
      passed=$((passed + 1))
    else
      failed=$((failed + 1))
      echo "$input fails again:"
      tail -n 60 "$scratch/log"
    fi
  done
done
echo "Inputs of fixed findings: $passed passed, $failed failed"
((failed == 0))
