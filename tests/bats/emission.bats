#!/usr/bin/env bats
# The seeds of the emitted directory, and what findings do to it.
# shellcheck disable=SC2016  # The dollars are those of another shell.

load helpers

setup_file() {
  export W=$WORKDIR/mine
  lorimer_make pipeline PROJECT=mine SOURCE="$LIBS/shapes/mine"
  cp "$W/findings.json" "$BATS_FILE_TMPDIR"
}

# Usage: emit_with JQ-EDIT-OF-THE-FINDING [OPTION]
emit_with() {
  jq ".findings[0] |= ($1)" "$BATS_FILE_TMPDIR/findings.json" >"$W/findings.json"
  "$BIN/emit" "$W" "${@:2}"
}

@test "a seed that shows a known finding is left out" {
  printf MBOOM >"$W/harnesses/mine_parse/seeds/boom"
  emit_with .
  assert_json "$W/selection.json" '[.chosen[].id] == ["mine_parse"]'
  run -1 grep -r MBOOM "$W/oss-fuzz"
}

@test "a harness that triage blames is omitted, unless it has been rewritten since" {
  emit_with '.verdict = "harness"'
  assert_json "$W/selection.json" '.chosen == [] and (.omitted[0].why | contains("its own fault"))'
  assert_equal "$(emit_with '.verdict = "harness" | .code = "older"' --list)" mine_parse
}

# Usage: shipped TARGET. Its seeds as build.sh has zipped them, one after another.
shipped() {
  unzip -p "$W/build/oss-fuzz/out/$1_seed_corpus.zip"
}

# Usage: disown_seed FILE. A seed that is named by its fingerprint is Lorimer's, not the user's.
disown_seed() {
  mv "$1" "${1%/*}/$(od -An -v -tu1 "$1" | bash -c 'hash=0xcbf29ce484222325
    for byte in $(cat); do hash=$(((hash ^ byte) * 0x100000001b3)); done; printf %016x "$hash"')"
}

@test "a seed that first fails in the proof goes to triage, and costs the harness only if that cannot repeat it" {
  W=$WORKDIR/stale
  lorimer_make pipeline PROJECT=stale SOURCE="$LIBS/shapes/stale"
  assert_json "$W/findings.json" '[.findings[] | [.verdict, .kind]] == [["bug", "stack-use-after-return"]]'
  grep -q detect_stack_use_after_return=1 "$W"/findings/*/reproducer.c
  grep -q 'stale_rewind(' "$W/oss-fuzz/stale_parse_fuzzer.c"
  run -1 grep SKEEP "$W/oss-fuzz/seeds.txt"

  # Two steps: stale_mark, then stale_rewind.
  printf 'Sabcd\1\1\0\0\0\0\0\0\0' >"$W/harnesses/stale_parse/seeds/sequence"
  lorimer_make pipeline PROJECT=stale
  assert_json "$W/findings.json" '.findings[1] | .verdict == "unclear" and .function == "stale_rewind"'
  run -1 grep 'stale_rewind(' "$W/oss-fuzz/stale_parse_fuzzer.c"
  run -0 lorimer_make pipeline PROJECT=stale
  [[ $output != *'choosing harnesses'* ]]

  sed -i '1a export CFLAGS="$CFLAGS -DSTALE_STRICT"' "$W/oss-fuzz/build.sh"
  "$BIN/emit" "$W"
  assert_json "$W/selection.json" '.chosen == [] and (.omitted[0].why | contains("fails on its seeds"))'
  assert_json "$W/findings.json" '.not_reproduced | any(contains("/crashes/seed-"))'
}

@test "samples are named and not copied, and of many made seeds only those that reach more ship" {
  W=$WORKDIR/pairs
  lorimer_make pipeline PROJECT=pairs SOURCE="$LIBS/pairs"
  id=$(jq -r '.chosen[0].id' "$W/selection.json")
  seeds=$W/harnesses/$id/seeds
  head -c "$(jq .trailer "$W/harnesses/$id/harness.json")" /dev/zero | cat "$LIBS/pairs/tests/data/two.pairs" - >"$seeds/sample"
  "$BIN/emit" "$W"
  grep -q '^file:tests/data/two.pairs' "$W/oss-fuzz/seeds.txt"
  run -1 grep -F 'text:colour=red\nsize=3\n' "$W/oss-fuzz/seeds.txt"
  [[ $(shipped "${id}_fuzzer" | tr -d '\0') == *"$(<"$LIBS/pairs/tests/data/two.pairs")"* ]]
  grep -x "max_len = $(jq .max_len "$W/harnesses/$id/harness.json")" "$W/build/oss-fuzz/out/${id}_fuzzer.options"

  for number in {100..199}; do printf 'key%0300d' "$number" >"$seeds/$number"; done
  "$BIN/emit" "$W"
  assert_equal "$(grep -c '^text:key0' "$W/oss-fuzz/seeds.txt")" 100
  for file in "$seeds"/1??; do disown_seed "$file"; done
  "$BIN/emit" "$W"
  (($(grep -c '^text:key0' "$W/oss-fuzz/seeds.txt") < 30))
  run -0 "$ROOT/tests/bench/shipped-seeds.sh" "$W"
  IFS='| ' read -r _ _ _ _ _ all kept reached still <<<"${lines[-1]}"
  ((kept < all - 70 && reached > 5))
  assert_equal "$still" "$reached"

  cp -r "$W/oss-fuzz" "$BATS_TEST_TMPDIR/first"
  "$BIN/emit" "$W"
  diff -r "$BATS_TEST_TMPDIR/first" "$W/oss-fuzz"
}

@test "an edited build.sh of the first release still gets its seeds and options" {
  cd "$BATS_TEST_TMPDIR"
  tar --extract --file "$ROOT/tests/stored/format-1.tar.xz"
  W=$PWD/work/twin
  printf '\1a' >"$W/harnesses/twin_decode_runs/seeds/mine"
  echo '# Reviewed.' >>"$W/oss-fuzz/build.sh"
  "$BIN/emit" "$W"
  grep -q Reviewed "$W/oss-fuzz/build.sh"
  assert_equal "$(shipped twin_decode_runs_fuzzer)" $'\1a'
  grep max_len "$W/build/oss-fuzz/out/twin_decode_runs_fuzzer.options"
}

@test "the proof takes the build that prepare made of a whole recipe" {
  cat >"$BATS_TEST_TMPDIR/recipe.yaml" <<'END'
build: |
  $CC $CFLAGS -c pennant.c
  ar rcs libpennant.a pennant.o
  pwd >built-in
libraries: [libpennant.a]
headers: [pennant.h]
END
  lorimer_make pipeline PROJECT=pennant SOURCE="$LIBS/contracts/pennant" RECIPE="$BATS_TEST_TMPDIR/recipe.yaml" EFFORT=0
  [[ $(<"$WORKDIR/pennant/build/oss-fuzz/src/pennant/built-in") == */build/address ]]
  "$WORKDIR/pennant/build/oss-fuzz/out/pennant_read_fuzzer" -runs=0
}

@test "the proof runs the project's own build once, and again after a change of the sources" {
  cp -r "$LIBS/pairs" "$BATS_TEST_TMPDIR/counted"
  W=$WORKDIR/counted
  lorimer_make pipeline PROJECT=counted SOURCE="$BATS_TEST_TMPDIR/counted" EFFORT=0
  touch "$W/build/oss-fuzz/src/counted/first-build"
  rm "$W"/build/oss-fuzz/out/*
  "$BIN/emit" "$W"
  [[ -e $W/build/oss-fuzz/src/counted/first-build ]]
  "$W/build/oss-fuzz/out/$(jq -r '.chosen[0].id' "$W/selection.json")_fuzzer" -runs=0

  echo 'int changed;' >"$BATS_TEST_TMPDIR/counted/changed.c"
  lorimer_make pipeline PROJECT=counted EFFORT=0
  [[ ! -e $W/build/oss-fuzz/src/counted/first-build && -e $W/build/oss-fuzz/src/counted/changed.c ]]
}
