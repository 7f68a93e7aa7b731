#!/bin/bash -eu
# The project's own harness.
read -ra cxx <<<"$CXX $CXXFLAGS"
"${cxx[@]}" -I. -Ire2/fuzzing/compiler-rt/include re2/fuzzing/re2_fuzzer.cc re2/*.cc util/{rune,strutil}.cc \
  "$LIB_FUZZING_ENGINE" -pthread -o "$OUT/fuzz"
