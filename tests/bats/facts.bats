#!/usr/bin/env bats
# From a plain folder to its public headers and its facts.
# shellcheck disable=SC2016  # The dollars are those of the build files.

load helpers

setup() {
  cd "$BATS_TEST_TMPDIR" || return
  mkdir box
  echo 'int box_read(const char *text);' >box/box.h
  echo 'int box_step(int state);' >box/box_steps.h
  printf '%s\n' '#include "box.h"' '#include "box_steps.h"' 'int box_step(int state) { return state + 1; }' \
    'int box_read(const char *text) { return box_step(*text); }' >box/box.c
}

# Usage: add_tool HEADER
add_tool() {
  printf '%s\n' '#include "box.h"' "#include \"$1\"" 'int main(void) { return box_read("") < 0; }' >box/tool.c
}

assert_functions() {
  "$BIN/fetch" work --project box --source box
  "$BIN/prepare" work
  "$BIN/facts" work/project.json -o work/facts.json
  assert_equal "$(jq -r '[.functions[].name] | join(" ")' work/facts.json)" "$1"
}

@test "a header that only the library includes is not public, whatever its name" {
  add_tool box.h
  assert_functions box_read
  assert_json work/facts.json '.clients[0].calls[0].test == "< 0"'
}

@test "a header that a tool includes is public" {
  add_tool box_steps.h
  assert_functions "box_read box_step"
}

@test "what a makefile installs wins, whatever it calls its prefix" {
  add_tool box_steps.h
  printf '%s\n' 'TOP= /usr/local' 'libbox.a: box.o ; ar rc $@ $^' \
    'install: ; cp box.h $(TOP)/include && cp libbox.a $(TOP)/lib' >box/Makefile
  assert_functions box_read
}

@test "what Automake would install wins, though the build is another" {
  add_tool box_steps.h
  echo 'include_HEADERS = box.h' >box/Makefile.am
  assert_functions box_read
}

@test "headers beside one that is named like the system's are still the project's" {
  add_tool box.h
  echo '#define BOX_TICKS 1' >box/time.h
  assert_functions box_read
}

@test "a tool that reads no headers does not load libclang" {
  run -0 readelf --dynamic "$BIN/facts"
  assert_output_has libclang
  run -0 readelf --dynamic "$BIN/label"
  refute_output_has libclang
}
