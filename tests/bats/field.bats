#!/usr/bin/env bats
# `make field`, on a miniature library with its maintainer's harness as the reference.
# shellcheck disable=SC2016  # The reference's build.sh expands its own variables.

load helpers

setup_file() {
  cd "$BATS_FILE_TMPDIR" || return
  mkdir -p references/pairs1.0 sources
  cp -r "$LIBS/pairs" sources/pairs1.0
  printf '%s\n' 'const char* greeting = "literal=of-a-client\nand=more\n";' >>sources/pairs1.0/examples/count.c
  cp "$LIBS/pairs/fuzz/parse_fuzzer.c" references/pairs1.0/fuzz.c
  echo '$CC $CFLAGS -Iinclude $SRC/fuzz.c src/*.c $LIB_FUZZING_ENGINE -o $OUT/fuzz' >references/pairs1.0/build.sh
  echo pairs_parse >references/pairs1.0/deep
  field
}

field() {
  lorimer_make field FIELD="$BATS_FILE_TMPDIR/references" SOURCES="$BATS_FILE_TMPDIR/sources" DURATION=1s EFFORT=0 "$@"
}

@test "both sides are measured, and neither again unless asked" {
  run -0 field
  refute_output_has "fuzzing the"
  assert_output_has "Deep entered: 1 of 1. Outcome agrees: 1 of 1."
  assert_json "$WORKDIR/field/field.json" '.projects[0] | .project == "pairs1-0" and .reference.seconds >= 1 and
    .reference.branches > 0 and .ratio == .generated.branches / .reference.branches and .reference_entered'

  run -0 field AGAIN=references
  assert_output_has "fuzzing the reference side"
  refute_output_has "fuzzing the generated side"
}

@test "generation alone is judged by its trials" {
  run -0 field ONLY=generation
  assert_output_has "Branches in the trials"
  assert_output_has "Deep entered: 1 of 1. Outcome agrees: 1 of 1."
  assert_json "$WORKDIR/field/field.json" '.projects[0] | .generated.branches > 0 and .generated.executions == 0 and .ratio == null'
}

@test "ONLY names one side" {
  run -2 field ONLY="generation references"
  assert_output_has "not both"
}

@test "without clients, their literals are no seeds but the samples are" {
  field WITHOUT=clients
  bare=$WORKDIR/field/without-clients/pairs1-0
  assert_json "$WORKDIR/pairs1-0/seed-pool/index.json" 'any(.candidates[]; .kind == "literal")'
  assert_json "$bare/seed-pool/index.json" '[.candidates[].kind] | unique == ["sample"]'
  assert_json "$bare/facts.json" '.clients == []'
  assert_json "$WORKDIR/field/without-clients.json" '.projects[0].entered'
}

@test "an earlier work folder serves as references" {
  mkdir -p "$BATS_TEST_TMPDIR/old/pairs1-0"
  cp -r "$WORKDIR/pairs1-0/oss-fuzz" "$BATS_TEST_TMPDIR/old/pairs1-0"
  field FIELD="$BATS_TEST_TMPDIR/old"
  assert_json "$WORKDIR/field/field.json" '.projects[0] | .entered == null and .reference.targets == .generated.targets and .ratio > 0.8'
}

@test "a deep function alone is enough, and then there is no ratio" {
  mkdir -p "$BATS_TEST_TMPDIR/round/pairs1.0"
  echo pairs_parse >"$BATS_TEST_TMPDIR/round/pairs1.0/deep"
  field FIELD="$BATS_TEST_TMPDIR/round"
  assert_json "$WORKDIR/field/field.json" '.projects[0] | .entered and .agrees and .ratio == null and .reference_entered == null'
}
