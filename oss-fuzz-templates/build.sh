#!/bin/bash -eu
# The seeds come first, since a build may remove the samples that they are made of.
if [[ -f $SRC/seeds.txt ]]; then bash "$SRC/zip-seeds.sh"; fi

{{> build-library.part}}
# Each target has a description beside its source, and may have a dictionary, options and further seeds.
for description in "$SRC"/*_fuzzer.json; do
  target=$(basename "$description" .json)
{{^cxx}}  $CC $CFLAGS ${HARNESS_FLAGS:-} "${flags[@]}" -c "$SRC/$target.c" -o "$WORK/$target.o"
{{/cxx}}{{#cxx}}  $CXX $CXXFLAGS "${flags[@]}" -c "$SRC/$target.cc" -o "$WORK/$target.o"
{{/cxx}}  $CXX $CXXFLAGS "$WORK/$target.o" $LIB_FUZZING_ENGINE "${libraries[@]}" -o "$OUT/$target"
  if options=$(grep -oP '"\K(max_len|close_fd_mask)": *[1-9]\d*' "$description"); then
    printf '[libfuzzer]\n%s\n' "${options//\":/ =}" >"$OUT/$target.options"
  fi
  for file in "$SRC/$target".{dict,options}; do
    if [[ -f $file ]]; then cp "$file" "$OUT/"; fi
  done
  if [[ -d $SRC/${target}_seed_corpus ]]; then
    (cd "$SRC" && zip -qr "$OUT/${target}_seed_corpus.zip" "${target}_seed_corpus")
  fi
done
