#!/bin/bash -eu
read -ra cxx <<<"$CXX $CXXFLAGS"
"${cxx[@]}" -I. "$SRC/fuzz.cc" "$LIB_FUZZING_ENGINE" -o "$OUT/fuzz"
printf '%s' '{"a": [1.5, true, null, "\u00e9\n"]}' >"$WORK/seed"
zip -qj "$OUT/fuzz_seed_corpus.zip" "$WORK/seed"
