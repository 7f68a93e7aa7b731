#!/usr/bin/env bats
# What the front door makes of slips, and the help that it gives.
# shellcheck disable=SC2016  # Unexpanded text is the subject here.

load helpers

setup() {
  cd "$BATS_TEST_TMPDIR" || return
  export WORKDIR=work
}

# After `run`.
follow_advice() {
  run -0 bash -c "$(sed -n 's/^Try: //p' <<<"$output")"
}

name_here() {
  "$ROOT/pipelines/unnamed-project.sh" work "${1-}"
}

@test "a misspelt variable is refused with the right one, before any work" {
  run -2 lorimer_make evaluate NAME=x PROJECT=lz4 DURATON=1m DRY_RUN=1
  assert_output_has "DURATON is no variable of evaluate. Did you mean DURATION?"
  refute_output_has Core-hours
  for slip in porject:PROJECT SEDE:SEED SOURCES:SOURCE WORK_DIR:WORKDIR; do
    run -2 lorimer_make fuzz "${slip%:*}=1"
    assert_output_has "Did you mean ${slip#*:}?"
  done
  assert_equal "$(ls -A)" ""
}

@test "any other unknown variable gets a warning, without its value" {
  run -0 lorimer_make evaluate PROJECTS=lz4 DRY_RUN=1 COLOUR=secret SINCE=HEAD OPENAI_API_KEY=secret
  assert_equal "$(grep warning <<<"$output" | sort)" "warning: COLOUR is no variable of evaluate
warning: SINCE is no variable of evaluate"
  refute_output_has secret
}

@test "PROJECT is understood where a list is expected, but not from the environment" {
  run -0 lorimer_make evaluate PROJECT=lz4 DURATION="2 min" DRY_RUN=1
  assert_output_has "10 to fuzz"
  refute_output_has warning
  PROJECT=lz4 run -0 lorimer_make evaluate DRY_RUN=1
  assert_output_has "250 to fuzz"
}

@test "a wrong value is quoted as typed, with advice that can be typed" {
  run -2 lorimer_make evaluate DURATION=99999999999999999999h DRY_RUN=1
  assert_output_has '"99999999999999999999h"'
  follow_advice
  assert_output_has "CPU time of one trial"
  run -2 lorimer_make pipeline PROJECT=lz4 SEED=x
  follow_advice
  assert_output_has "  SEED  "
  run -2 "$BIN/label" --no-such-option
  follow_advice
  assert_output_has "Usage: label"
}

@test "each goal's help explains every variable that the goal hands on" {
  local goal name
  for goal in $(sed -nE 's/^takes\.([a-z-]+) .*/\1/p' "$ROOT"/pipelines/*.mk | xargs); do
    run -0 lorimer_make help GOAL="$goal"
    assert_equal "$(grep -E '^  [A-Z_]+ *$' <<<"$output")" ""
    for name in $(lorimer_make --dry-run "$goal" | grep -oP '\$\{\K[A-Z_]+(?=:[-+])' | xargs); do
      assert_output_has "  $name "
    done
  done
  run -2 lorimer_make help 'GOAL=$(touch made)'
  assert_output_has 'There is no goal "$(touch made)"'
}

@test "a project without a name gets that of its source, or of a folder that holds C" {
  assert_equal "$(name_here 'git@example.com:me/My.Lib.git')" my-lib
  assert_equal "$(name_here ../kv-1.2.tar.gz)" kv-1-2
  mkdir -p 'José $(touch made)/src' dataset
  assert_equal "$(name_here dataset/)" dataset-project
  cd José*
  assert_equal "$(name_here)" ""
  touch src/a.c
  assert_equal "$(name_here)" "jos-touch-made ."
  assert_equal "$(HOME=$PWD name_here)" ""
  assert_equal "$(cd "$ROOT" && name_here)" ""

  "$BIN/settings" --workdir=work --project=earlier --source=.
  assert_equal "$(name_here)" earlier
}

@test "compare says before it fuzzes that there is nothing to compare with" {
  run -0 lorimer_make compare SOURCE="$LIBS/gauge" EFFORT=0 DURATION=1s
  [[ $output == *"nothing to compare with"*"Fuzzing gauge/generated"* ]] || fail "$output"
  assert_json work/gauge/compare.json '.generated.branches > 0 and .maintainers == null'
}

@test "a source file's name stays text in a finding's report" {
  mkdir -p kv/include
  echo 'int kv_parse(const unsigned char *data, unsigned long size);' >kv/include/kv.h
  cat >'kv/<img src=x>.c' <<'END'
#include <stdlib.h>
#include "kv.h"
int kv_parse(const unsigned char *data, unsigned long size) {
  if (size < 2 || data[0] != 'K') return -1;
  volatile char *table = malloc(4);
  table[data[1] == 'V' ? 4 : 0] = 1;
  free((char *)table);
  return 0;
}
END
  run -0 lorimer_make pipeline SOURCE=kv EFFORT=0
  [[ ${lines[-1]} == "Next      make -f "*" replay PROJECT=kv  # "* ]] || fail "$output"
  grep -F -- '- `kv_parse <img src=x>.c:6`' work/kv/findings/*/report.md
  run -1 grep '\(^\|[^\\]\)<img' <(sed '/^```/,/^```/d; s/`[^`]*`//g' work/kv/findings/*/report.md)
}
