#!/usr/bin/env bats
# A maintainer's days with one library: edits, changes to the sources, a bug and its fix.

load helpers
load gauge

setup_file() {
  prepare_gauge
}

setup() {
  restore_gauge
  H=$W/harnesses/gauge_parse
}

make_edits() {
  echo '// Reviewed.' >>"$H/harness.c"
  echo 'primary_contact: me@example.org' >>"$W/oss-fuzz/project.yaml"
  printf 'L1Q1D1' >"$H/seeds/mine"
  mkdir -p "$W/corpus/gauge_parse_fuzzer"
  printf 'L2L2' >"$W/corpus/gauge_parse_fuzzer/also mine"
}

assert_edits_whole() {
  grep -q Reviewed "$H/harness.c"
  grep -q Reviewed "$W/oss-fuzz/gauge_parse_fuzzer.c"
  grep -q me@example.org "$W/oss-fuzz/project.yaml"
  assert_equal "$(cat "$H/seeds/mine" "$W/corpus/gauge_parse_fuzzer/also mine")" L1Q1D1L2L2
}

OVERFLOW='"heap-buffer-overflow", "set_mark"'

@test "edit, fuzz, fail on the bug, fix it, and fail again when it returns" {
  make_edits
  run -0 gauge fuzz DURATION=1s SANITIZERS=address
  assert_output_has "your version is proven"
  corpus=$(ls "$W/corpus/gauge_parse_fuzzer")

  plant BOUND '  if (place > MARKS) return;'
  run -2 gauge fuzz DURATION=2s SANITIZERS=address
  assert_output_has "1 open bug"
  assert_ledger "[[\"bug\", \"open\", $OVERFLOW]]"
  id=$(jq -r '.findings[0].id' "$W/findings.json")

  mend
  run -1 "$BIN/triage" "$W" gauge_parse
  assert_output_has "changed"
  run -0 gauge replay
  assert_output_has "fixed now"
  run -0 gauge pipeline STRICT=1
  assert_ledger "[[\"bug\", \"fixed\", $OVERFLOW]]"

  plant BOUND '\n\n  if (place > MARKS) return;'
  run -2 gauge replay
  assert_output_has "open again  [$id]"
  assert_edits_whole
  assert_equal "$(comm -23 <(echo "$corpus") <(ls "$W/corpus/gauge_parse_fuzzer"))" ""
}

@test "the reproducer is a few calls in a straight line" {
  plant BOUND '  if (place > MARKS) return;'
  printf 'M\10' >"$H/seeds/mine"
  run -2 gauge pipeline STRICT=1
  program=$W/$(jq -r '.findings[0].reproducer' "$W/findings.json")
  (($(wc -l <"$program") < 20)) || fail "$(<"$program")"
  run -1 grep -E '\b(if|for|switch) \(' "$program"
  clang -g -fsanitize=address -I "$LIBRARY" "$program" "$LIBRARY/gauge.c" -o "$BATS_TEST_TMPDIR/show"
  run ! "$BATS_TEST_TMPDIR/show"
  assert_output_has "in set_mark"
}

@test "so is that of a leak, which shows nothing once the leak is mended" {
  plant BOUND '  if (place >= MARKS) { void* volatile lost = malloc(9); lost = NULL; return; }'
  printf 'M\10' >"$H/seeds/mine"
  run -2 gauge pipeline STRICT=1
  assert_ledger '[["bug", "open", "leak", "set_mark"]]'
  program=$W/$(jq -r '.findings[0].reproducer' "$W/findings.json")
  (($(wc -l <"$program") < 20)) || fail "$(<"$program")"
  mend
  clang -g -fsanitize=address -I "$LIBRARY" "$program" "$LIBRARY/gauge.c" -o "$BATS_TEST_TMPDIR/show"
  "$BATS_TEST_TMPDIR/show"
}

@test "a bug that the project's own tool shows too comes with its command line" {
  mkdir "$LIBRARY/tools"
  cat >"$LIBRARY/tools/level.c" <<'END'
#include <stdio.h>
#include "../gauge.h"
int main(void) {
  uint8_t data[64];
  gauge* meter = gauge_parse(data, fread(data, 1, sizeof data, stdin));
  return meter == NULL || gauge_level(meter) < 0;
}
END
  # shellcheck disable=SC2016  # These are Make's variables.
  printf 'all: libgauge.a tools/level\nlibgauge.a: gauge.o\n\t$(AR) rc $@ $^\ntools/level: tools/level.c libgauge.a\n' >"$LIBRARY/Makefile"
  plant BOUND '  if (place > MARKS) return;'
  printf 'M\10' >"$H/seeds/mine"
  run -2 gauge pipeline STRICT=1
  assert_json "$W/findings.json" '[.findings[].command] == ["./tools/level < document"]'
  grep -qF './tools/level < document' "$W/$(jq -r '.findings[0].report' "$W/findings.json")"
  document=$W/$(jq -r '.findings[0].document' "$W/findings.json")
  make -C "$LIBRARY" CC=clang CFLAGS='-g -fsanitize=address'
  run ! "$LIBRARY/tools/level" <"$document"
  assert_output_has "in set_mark"
}

@test "a kill at each step loses nothing" {
  make_edits
  plant BOUND '  if (place > MARKS) return;'
  signal_at KILL "gauge: building" pipeline
  signal_at KILL "your version is proven" pipeline
  signal_at KILL "proving the OSS-Fuzz" pipeline
  signal_at KILL " of 1 min" fuzz DURATION=1m SANITIZERS=address
  run -2 gauge fuzz DURATION=2s SANITIZERS=address
  mend
  signal_at KILL "gauge: building" replay
  run -0 gauge replay
  assert_ledger "[[\"bug\", \"fixed\", $OVERFLOW]]"
  assert_edits_whole
}

@test "Ctrl-C ends fuzzing with its summary, and keeps the corpus" {
  signal_at INT " of 60 min" fuzz DURATION=1h SANITIZERS=address
  assert_output_has "until Ctrl-C"
  assert_json "$W/fuzz.json" ".interrupted and .harnesses[0].inputs == $(find "$W/corpus" -type f | wc -l)"
}

@test "a dismissal and its reason outlast a change of the sources" {
  plant BOUND '  if (place > MARKS) return;'
  printf 'M\10' >"$H/seeds/mine"
  gauge pipeline
  id=$(jq -r '.findings[0].id' "$W/findings.json")
  run -2 gauge dismiss FINDING=nothing REASON=why
  assert_output_has "$id"
  run -2 gauge dismiss FINDING="$id"
  assert_output_has "REASON="
  # shellcheck disable=SC2016  # The reason is text.
  reason='callers check <b>$(it)</b>'
  gauge dismiss FINDING="${id:0:6}" REASON="$reason"
  echo note >"$LIBRARY/README"
  run -0 gauge pipeline STRICT=1
  run -0 gauge replay
  assert_output_has "$reason"
  assert_ledger "[[\"bug\", \"dismissed\", $OVERFLOW]]"
}

@test "after a change a harness is proven again, and written anew only when the API has grown" {
  echo note >"$LIBRARY/README"
  run -0 gauge pipeline
  assert_output_has "proven again"
  refute_output_has "stage 1"

  sed --in-place 's/^void gauge_free.*/&\nint gauge_is_loud(const gauge* meter);/' "$LIBRARY/gauge.h"
  echo 'int gauge_is_loud(const gauge* meter) { if (meter->level > 9) return 1; return 0; }' >>"$LIBRARY/gauge.c"
  run -0 gauge pipeline
  assert_output_has "written anew, since the API gained gauge_is_loud"
  grep -q gauge_is_loud "$W/oss-fuzz/gauge_parse_fuzzer.c"
}

@test "an emitted harness that was edited stays, with the newer version beside it" {
  echo '// Reviewed.' >>"$W/oss-fuzz/gauge_parse_fuzzer.c"
  run -0 gauge pipeline SEED=2
  assert_output_has "harness.c.new"
  grep -q Reviewed "$H/harness.c"
  grep -q Reviewed "$W/oss-fuzz/gauge_parse_fuzzer.c"
  run -1 grep -q Reviewed "$H/harness.c.new"
  assert_json "$W/summary.json" '.harnesses[0].edited'
}

@test "the emitted harness takes its helpers from a header, and an edit of either stays as typed" {
  emitted=$W/oss-fuzz/gauge_parse_fuzzer.c
  header=$W/oss-fuzz/harness_helpers.h
  run -1 grep -q 'typedef' "$emitted"
  clang -Wall -Werror -fsyntax-only -I "$LIBRARY" "$emitted"
  line=$(jq '.calls[] | select(.function == "gauge_parse").line' "${emitted%.c}.json")
  sed -n "${line}p" "$emitted" | grep -q 'gauge_parse('

  echo '// Reviewed.' >>"$emitted"
  cp "$emitted" edited.c
  run -0 gauge pipeline
  cmp edited.c "$emitted"
  clang -fsyntax-only -I "$LIBRARY" "$H/harness.c"

  sed --in-place 's|^} FuzzBytes;|& // Mine.|' "$header"
  cp "$header" edited.h
  run -0 gauge pipeline
  assert_output_has "your version is proven"
  grep -q Mine "$H/harness.c"
  run -0 gauge pipeline SEED=2
  cmp edited.h "$header"
  cmp edited.c "$emitted"
}

@test "an edit of the header joins one of the harness, and can be undone" {
  header=$W/oss-fuzz/harness_helpers.h
  echo '// Reviewed.' >>"$H/harness.c"
  cp "$H/harness.c" edited.c
  sed --in-place '1i #define MINE 1' "$header"
  run -0 gauge pipeline
  grep -q 'define MINE' "$H/harness.c"
  grep -q Reviewed "$H/harness.c"
  grep -q Reviewed "$W/oss-fuzz/gauge_parse_fuzzer.c"
  run -1 grep -q typedef "$W/oss-fuzz/gauge_parse_fuzzer.c"

  rm "$header"
  run -0 gauge pipeline
  cmp edited.c "$H/harness.c"
  clang -Wall -Werror -fsyntax-only -I "$LIBRARY" "$W/oss-fuzz/gauge_parse_fuzzer.c"
}

@test "a harness whose call was deleted by hand is not emitted with its old figures" {
  sed --in-place -E 's/gauge_parse\(.*\);/NULL;/' "$H/harness.c"
  cp "$H/harness.c" edited.c
  run -2 gauge pipeline
  assert_output_has "your harnesses/gauge_parse/harness.c is not emitted"
  assert_json "$W/summary.json" '.harnesses == []'
  cmp edited.c "$H/harness.c"
}

@test "a work folder of format 1 keeps its edits through a change of the sources, and can be fuzzed" {
  cd "$BATS_TEST_TMPDIR"
  tar --extract --file "$ROOT/tests/stored/format-1.tar.xz"
  export WORKDIR=$PWD/work
  echo '// Reviewed.' >>work/twin/harnesses/twin_decode_runs/harness.c
  echo 'primary_contact: me@example.org' >>work/twin/oss-fuzz/project.yaml
  printf '\1a\2b' >work/twin/harnesses/twin_decode_runs/seeds/mine
  sed --in-place 's/if (size % 2 != 0) return -1;//' twin/twin.c
  run -2 lorimer_make fuzz PROJECT=twin SOURCE=twin DURATION=1s SANITIZERS=address
  assert_output_has "1 open bug"
  cp "$LIBS/twin/twin.c" twin/
  run -0 lorimer_make replay PROJECT=twin
  assert_output_has "fixed now"
  grep -q Reviewed work/twin/oss-fuzz/twin_decode_runs_fuzzer.c
  grep -q me@example.org work/twin/oss-fuzz/project.yaml
  [[ -f work/twin/harnesses/twin_decode_runs/seeds/mine ]]
}

@test "edited labels are kept aside when the sources change" {
  jq '.note = "mine"' "$W/labels.json" >edited.json
  cp edited.json "$W/labels.json"
  plant BOUND '  if (place > MARKS - 1) return;'
  run -0 gauge pipeline
  assert_output_has "earlier/labels.json"
  cmp edited.json "$W/earlier/labels.json"
  [[ ! -e $W/earlier/triplets.json ]]
}

@test "time-outs beyond those that one triage replays wait for the next" {
  mkdir -p "$W/untriaged/gauge_parse_fuzzer"
  for number in {10..21}; do echo "$number" >"$W/untriaged/gauge_parse_fuzzer/address-timeout-$number"; done
  run -0 gauge replay
  assert_output_has "2 time-outs not replayed yet"
  assert_equal "$(find "$W/untriaged" -type f | wc -l)" 12
}
