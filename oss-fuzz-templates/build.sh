{{> build-library.part}}
# Each target has a description beside its C file.
for description in "$SRC"/*_fuzzer.json; do
  target=$(basename "$description" .json)
  $CC $CFLAGS ${HARNESS_FLAGS:-} "${flags[@]}" -c "$SRC/$target.c" -o "$WORK/$target.o"
  $CXX $CXXFLAGS "$WORK/$target.o" $LIB_FUZZING_ENGINE "${libraries[@]}" -o "$OUT/$target"
  if [[ -d $SRC/${target}_seed_corpus ]]; then
    zip -qjr "$OUT/${target}_seed_corpus.zip" "$SRC/${target}_seed_corpus"
  fi
  for file in "$SRC/$target".{dict,options}; do
    if [[ -f $file ]]; then cp "$file" "$OUT/"; fi
  done
done
