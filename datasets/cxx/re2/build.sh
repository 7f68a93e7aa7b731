#!/bin/bash -eu
# The project's own harness.
read -ra cxx <<<"$CXX $CXXFLAGS"
make REBUILD_TABLES=1 re2/{perl_groups,unicode_casefold,unicode_groups}.cc
"${cxx[@]}" -I. -Ire2/fuzzing/compiler-rt/include re2/fuzzing/re2_fuzzer.cc re2/*.cc util/{rune,strutil}.cc \
  "$LIB_FUZZING_ENGINE" -pthread -o "$OUT/fuzz"
