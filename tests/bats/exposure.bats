#!/usr/bin/env bats
# A library's fault must not be learnt as its contract: each shape is generated for as it is, and with a fault.

load helpers
load generation

# Usage: analyse_with_fault SHAPE MARK STATEMENT
analyse_with_fault() {
  local source=$BATS_TEST_TMPDIR/faulty/$1
  mkdir "${source%/*}" && cp -r "$LIBS/shapes/$1" "$source"
  sed --in-place "s|^.*// $2\$|$3|" "$source/$1.c"
  analyse "$source"
}

@test "plate: a buffer has the size that clients get from a macro, and a structure may be NULL" {
  proven_shape plate plate_begin
  assert_harness_has '= PLATE_SIZE(*'
  assert_reached without_paper
  assert_line_reached plate.c 'shade / 4'
}

@test "plate: a write past that size on one sample is a finding, and gets no larger buffer" {
  analyse_with_fault plate MORE "    if (picture->dots[i] == '=') *next++ = 0;"
  generate plate_begin
  assert_harness_has '= PLATE_SIZE(*'
  assert_findings '[["unclear", "heap-buffer-overflow", "plate_finish"]]'
}

@test "plate: a setting under which the library overruns its own table on one sample stays" {
  analyse_with_fault plate MORE \
    "static const char table[4] = {1}; next[-1] += table[4 * (paper == NULL) * picture->form * (picture->dots[i] == '=')];"
  generate plate_begin
  assert_line_reached plate.c 'shade / 4'
  assert_reached without_paper
  assert_findings '[["unclear", "global-buffer-overflow", "plate_finish"]]'
}

@test "motto: the form with a length goes first, though clients call only the one with a terminator" {
  proven_shape motto motto_weigh_sized
  assert_json "$W/triplets.json" '.triplets[0].isf == "motto_weigh_sized"'
}

@test "motto: a refusal that reads past the length is a bug, and no reason for a terminator" {
  analyse_with_fault motto QUOTE '  if (length < 24) snprintf(complaint, sizeof complaint, "%s", text);'
  generate motto_weigh_sized
  assert_standing 'motto_weigh_sized.parameters[0]' '.length == "length" and .spare == null'
  assert_findings '[["bug", "heap-buffer-overflow", "refuse"]]'
}

@test "abacus: a program is started on a plain value and run, as clients do after the call that it forwards to" {
  proven_shape abacus abacus_compile
  assert_reached abacus_zero after_step
}

@test "a library that fails on nearly every file does not get the document for the file's name" {
  mkdir -p "$BATS_TEST_TMPDIR/given/folio/samples" && cd "$BATS_TEST_TMPDIR/given/folio"
  printf 'FOLIO aab' >samples/one.folio
  printf 'FOLIO bcc' >samples/two.folio
  echo 'int folio_count(const char *path);' >folio.h
  cat >folio.c <<'END'
#include "folio.h"
#include <stdio.h>
#include <string.h>
static int (*on_refusal)(void);
int folio_count(const char *path) {
  if (strlen(path) > 99 || path[0] == '-' || path[0] == 'F') return -2;
  FILE *file = fopen(path, "rb");
  if (file == NULL) return -1;
  char head[6] = "";
  int count = 0;
  if (fread(head, 1, 5, file) < 5 || strcmp(head, "FOLIO") != 0) return on_refusal();
  for (int letter; (letter = getc(file)) != EOF;) {
    if (letter == 'a') count++;
    else if (letter == 'b') count += 2;
    else if (letter == 'c' && count > 0) count--;
  }
  fclose(file);
  return count;
}
END
  analyse "$PWD"
  generate folio_count || true
  run -1 grep -rF 'folio_count(fuzz_text' "$H" --include harness.c
  assert_part "$H/stage1.json" '.contracts.folio_count.parameters[0].hypotheses' 'all(.shape != "input")'
}
