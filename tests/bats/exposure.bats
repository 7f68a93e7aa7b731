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
