#!/usr/bin/env bats
# Whether generation knows that it missed, and what STRICT=1 makes of that.

load helpers

# A reader whose body lies behind a checksum, with no sample and no encoder.
locked_library() {
  mkdir -p "$1"
  echo 'int locked_read(const unsigned char* data, unsigned long size);' >"$1/locked.h"
  cat >"$1/locked.c" <<END
#include "locked.h"
static int body(const unsigned char* data, unsigned long size) {
  int sum = 0;
  $(for number in {1..40}; do echo "if (data[$number % size] == $number) sum++;"; done)
  return sum;
}
int locked_read(const unsigned char* data, unsigned long size) {
  if (size < 8) return -1;
  unsigned long sum = 17;
  for (unsigned long i = 0; i < size; i++) sum = (sum ^ sum >> 29) * 0x9e3779b97f4a7c15 + data[i];
  return sum * sum == 1 ? body(data, size) : -1;
}
END
}

@test "a checksum that nothing passes is a shallow outcome, which only STRICT fails on" {
  locked_library "$BATS_TEST_TMPDIR/locked"
  run -0 --separate-stderr lorimer_make pipeline PROJECT=locked SOURCE="$BATS_TEST_TMPDIR/locked" EFFORT=0
  [[ ${lines[0]} == "Outcome   shallow"* ]]
  assert_output_has "all stop in locked_read"
  assert_json "$WORKDIR/locked/summary.json" '.outcome == "shallow" and (.entries | map([.function, .driven])) == [["locked_read", false]]'

  run -2 lorimer_make pipeline PROJECT=locked EFFORT=0 STRICT=1
  assert_output_has "STRICT: the outcome is shallow"

  echo '{"format": 1, "clients": [{"source": "<i>.c", "problem": "it <b>hangs"}]}' >"$WORKDIR/locked/traces.json"
  "$BIN/report" "$WORKDIR/locked"
  run -0 cat "$WORKDIR/locked/report/index.html"
  assert_output_has "<b>Outcome: shallow"
  assert_output_has "<code>&lt;i&gt;.c</code></td><td>it &lt;b&gt;hangs"
}

@test "a parser that only runs on the library's own text is not driven" {
  local library=$BATS_TEST_TMPDIR/primed
  mkdir "$library"
  echo 'int primed_open(const char* name);' >"$library/primed.h"
  cat >"$library/primed.c" <<END
#include "primed.h"
static volatile int sum;
static void parse(int letter) {
  $(for number in {1..60}; do echo "if (letter == $number) sum++;"; done)
}
int primed_open(const char* name) {
  for (volatile int letter = 0; letter < 70; letter++) parse(letter);
  for (; *name != 0; name++) if (*name > 'a') sum--;
  return 0;
}
END
  run -0 lorimer_make pipeline PROJECT=primed SOURCE="$library" EFFORT=0
  assert_json "$WORKDIR/primed/summary.json" '.outcome == "shallow" and (.entries[0].obstacle | contains("as if the document were a constant"))'
}

@test "STRICT passes a deep outcome unless a bug is open" {
  run -0 lorimer_make pipeline PROJECT=pairs SOURCE="$LIBS/pairs" EFFORT=0 STRICT=1
  assert_output_has "Outcome   deep"
  echo '{"format": 1, "findings": [{"verdict": "bug", "status": "dismissed"}, {"verdict": "bug", "status": "open"}]}' \
    >"$WORKDIR/pairs/findings.json"
  run -1 "$BIN/report" "$WORKDIR/pairs" --print --strict=1
  assert_output_has "STRICT: 1 open bug"
}

@test "where the API cannot be driven, the project's own example is, and the miss is still told" {
  run -2 --separate-stderr lorimer_make pipeline PROJECT=cog SOURCE="$LIBS/contracts/cog"
  [[ ${lines[0]} == "Outcome   none"* ]]
  assert_output_has "Tool      its own program, driven through main, is deep"
  assert_json "$WORKDIR/cog/tool/cog/harnesses/main/coverage.json" '.functions.reached | any(endswith("step"))'
  run -0 lorimer_make fuzz PROJECT=cog WORKDIR="$WORKDIR/cog/tool" DURATION=1s SANITIZERS=address
}
