#!/bin/bash -eu
read -ra cxx <<<"$CXX $CXXFLAGS"
"${cxx[@]}" -Iinclude "$SRC/fuzz.cc" src/*.cpp "$LIB_FUZZING_ENGINE" -o "$OUT/fuzz"
printf '%s\n' '%YAML 1.2' '---' 'a: &x [1, {b: "c"}]' 'd: *x' 'e: !!str |' '  text' 'f:' '  - g' >"$WORK/seed"
zip -qj "$OUT/fuzz_seed_corpus.zip" "$WORK/seed"
