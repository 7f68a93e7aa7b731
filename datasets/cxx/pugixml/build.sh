#!/bin/bash -eu
# The project's own harnesses, with their seeds and dictionaries.
read -ra cxx <<<"$CXX $CXXFLAGS"
"${cxx[@]}" -c src/pugixml.cpp -o "$WORK/pugixml.o"
for name in parse xpath; do
  "${cxx[@]}" "tests/fuzz_$name.cpp" "$WORK/pugixml.o" "$LIB_FUZZING_ENGINE" -o "$OUT/fuzz_$name"
  zip -qj "$OUT/fuzz_${name}_seed_corpus.zip" "tests/data_fuzz_$name"/*
  cp "tests/fuzz_$name.dict" "$OUT/"
done
