#!/bin/bash -eu
# The project's own harness and dictionary. Its first four bytes are options.
read -ra cxx <<<"$CXX $CXXFLAGS"
"${cxx[@]}" -Iinclude src/test_lib_json/fuzz.cpp src/lib_json/*.cpp "$LIB_FUZZING_ENGINE" -o "$OUT/fuzz"
cp src/test_lib_json/fuzz.dict "$OUT/"
for sample in test/data/*.json; do
  cat <(head -c 4 /dev/zero) "$sample" >"$WORK/${sample##*/}"
done
zip -qj "$OUT/fuzz_seed_corpus.zip" "$WORK"/*.json
