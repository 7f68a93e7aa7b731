#!/bin/bash -eu
{{> build-library.part}}{{#baseline_build}}
(
{{baseline_build}}
)
{{/baseline_build}}
# build_target NAME SOURCE...   The array `own_flags` is added to each compiler call.
build_target() {
  local source compiler objects=()
  for source in "${@:2}"; do
    compiler="$CXX $CXXFLAGS"
    if [[ $source == *.c ]]; then compiler="$CC $CFLAGS"; fi
    objects+=("$WORK/$1-${#objects[@]}.o")
    $compiler {{^cxx}}${HARNESS_FLAGS:-} {{/cxx}}"${flags[@]}" "${own_flags[@]}" -c "$source" -o "${objects[-1]}"
  done
  $CXX $CXXFLAGS "${objects[@]}" $LIB_FUZZING_ENGINE "${libraries[@]}" -o "$OUT/$1"
}
{{#targets}}
own_flags=({{flags}})
build_target {{name}} {{sources}}
{{#seeds}}zip -qr "$OUT/{{name}}_seed_corpus.zip" {{seeds}}
{{/seeds}}{{#dictionary}}cp {{dictionary}} "$OUT/{{name}}.dict"
{{/dictionary}}{{#options}}printf '%s\n' '[libfuzzer]' {{options}} >"$OUT/{{name}}.options"
{{/options}}{{/targets}}