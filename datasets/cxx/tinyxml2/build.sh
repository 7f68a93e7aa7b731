#!/bin/bash -eu
read -ra cxx <<<"$CXX $CXXFLAGS"
"${cxx[@]}" -I. "$SRC/fuzz.cc" tinyxml2.cpp "$LIB_FUZZING_ENGINE" -o "$OUT/fuzz"
zip -qj "$OUT/fuzz_seed_corpus.zip" resources/*.xml
