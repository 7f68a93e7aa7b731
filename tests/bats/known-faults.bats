#!/usr/bin/env bats
# Faults that users of other generators report, beyond those that shapes.bats and handover.bats cover.

load helpers
load generation

setup() {
  cd "$BATS_TEST_TMPDIR" || return
}

@test "an application is not entered where its callers have checked the data" {
  cp -r "$LIBS/shapes/tally" tally
  echo 'int tally_parse_section(const unsigned char* data, int size);' >tally/tally.h
  printf '#include "tally.h"\nint tally_parse_section(const unsigned char* data, int size) { return size + data[20]; }\n' >>tally/tally.c
  # shellcheck disable=SC2016  # The recipe's own variable.
  printf '%s\n' 'build: $CC tally.c -o tally && archive-objects --application tally libtally.a' 'libraries: [libtally.a]' \
    'application: true' 'headers: [tally.h]' 'include_dirs: [.]' >recipe.yaml
  mkdir own && mv tally own/
  analyse "$PWD/own/tally" --recipe recipe.yaml
  assert_json "$W/labels.json" '.functions[] | select(.name == "tally_parse_section") | .rejected | contains("not further in")'
  assert_json "$W/triplets.json" '[.triplets[].isf] == ["main"]'
}

@test "input never becomes an argument that the caller must get right" {
  mkdir -p own/cast
  echo 'int cast_read(const void* header);' >own/cast/cast.h
  echo 'int cast_read(const void* header) { return ((const int*)header)[9]; }' >own/cast/cast.c
  analyse "$PWD/own/cast"
  assert_label cast_read '.roles | index("ISF") | not'
  assert_json "$W/triplets.json" '.triplets == []'
}

@test "a library that escaped instrumentation is refused" {
  printf '%s\n' "build: $(type -P gcc) -c twin.c && ar rcs libtwin.a twin.o" 'libraries: [libtwin.a]' 'headers: [twin.h]' >recipe.yaml
  "$BIN/fetch" twin --project twin --source "$LIBS/twin" --recipe recipe.yaml
  run -1 "$BIN/prepare" twin
  assert_output_has instrument
}

@test "a project's header does not hide the system's of the same name" {
  mkdir own
  cp -r "$LIBS/shapes/pull" own/pull
  echo '#error the system header was meant' >own/pull/string.h
  analyse "$PWD/own/pull"
  generate pull_decode
  assert_json "$H/result.json" '.proven'
}

@test "a path is a file in memory, so that runs cannot collide or leave litter" {
  analyse "$LIBS/shapes/pic"
  generate pic_from_file
  assert_json "$H/result.json" '.proven'
  assert_harness_has 'memfd_create('
}

@test "a key alone switches no model on, so the sources stay private" {
  OPENAI_API_KEY=unused "$BIN/settings" --workdir=work --project=twin --source="$LIBS/twin" >exports
  grep -Fx "export WITH_MODEL=''" exports
  assert_json work/twin/settings/model.json '(.url // "") == ""'
}

@test "FUNCTION may be internal, and one that nothing reaches is explained" {
  analyse "$LIBS/shapes/pack"
  "$BIN/triplet" "$W/sfg.json" --function pack_make_room -o inner.json
  assert_json inner.json '[.triplets[].isf] == ["pack_read"]'
  run -1 "$BIN/triplet" "$W/sfg.json" --function pack_absent
  assert_output_has 'defines no function named "pack_absent"'
}
