#!/usr/bin/env bats
# A long harness is emitted as several short ones.

load helpers

# A dial has sixty marks, each with a function that reads it and one that turns it.
write_dial() {
  mkdir -p "$1/samples"
  printf 'D0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ' >"$1/samples/all.dial"
  cat >"$1/dial.h" <<'END'
#include <stddef.h>
typedef struct dial dial;
dial *dial_parse(const unsigned char *data, size_t size);
void dial_free(dial *subject);
END
  cat >"$1/dial.c" <<'END'
#include "dial.h"
#include <stdlib.h>
struct dial { int marks[60]; };
dial *dial_parse(const unsigned char *data, size_t size) {
  if (size == 0 || data[0] != 'D') return NULL;
  dial *made = calloc(1, sizeof *made);
  for (size_t i = 1; i < size && i <= 60; i++) made->marks[i - 1] = data[i] > '9' ? data[i] : data[i] - '0';
  return made;
}
void dial_free(dial *subject) { free(subject); }
END
  for mark in {0..59}; do
    echo "int dial_read$mark(const dial *subject, int scale);
void dial_join$mark(dial *subject, dial *other);" >>"$1/dial.h"
    echo "int dial_read$mark(const dial *subject, int scale) { if (scale > 2) return subject->marks[$mark] / scale; return 0; }
void dial_join$mark(dial *subject, dial *other) { if (other->marks[$mark] > 0) subject->marks[$mark]--; }" >>"$1/dial.c"
  done
  echo 'dial *dial_new(void);' >>"$1/dial.h"
  echo 'dial *dial_new(void) { return dial_parse((const unsigned char *)"D123", 4); }' >>"$1/dial.c"
}

targets() {
  (cd "$W/oss-fuzz" && printf '%s\n' *_fuzzer.c)
}

@test "a long harness is emitted in parts, until the user edits the whole" {
  W=$WORKDIR/dial
  write_dial "$BATS_TEST_TMPDIR/dial"
  run -0 lorimer_make pipeline PROJECT=dial SOURCE="$BATS_TEST_TMPDIR/dial"
  assert_json "$W/selection.json" 'any(.omitted[]; .id == "dial_parse" and (.why | contains("in parts")))'
  for purpose in main query edit; do targets | grep -qx "dial_parse_${purpose}_fuzzer.c" || fail "$(targets)"; done
  for target in $(targets); do (($(wc -l <"$W/oss-fuzz/$target") <= 300)); done
  run -1 grep dial_join "$W/oss-fuzz/dial_parse_query_fuzzer.c"
  run -1 grep dial_read "$W/oss-fuzz/dial_parse_edit_fuzzer.c"

  before=$(cat "$W"/oss-fuzz/*_fuzzer.c)
  touch "$W/triplets.json"
  run -0 lorimer_make pipeline PROJECT=dial
  assert_equal "$(cat "$W"/oss-fuzz/*_fuzzer.c)" "$before"

  echo '// My query.' >>"$W/oss-fuzz/dial_parse_query_fuzzer.c"
  echo '// My whole.' >>"$W/harnesses/dial_parse/harness.c"
  run -0 lorimer_make pipeline PROJECT=dial
  assert_equal "$(targets)" $'dial_parse_fuzzer.c\ndial_parse_query_fuzzer.c'
  grep -q 'My query' "$W/oss-fuzz/dial_parse_query_fuzzer.c"
}
