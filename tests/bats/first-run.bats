#!/usr/bin/env bats
# A newcomer's first commands: an ordinary user, in a project's folder, at a terminal.

load helpers

# The installation has only the tools that `make pipeline` builds, and fuzz.
setup_file() {
  cd "$BATS_FILE_TMPDIR" || return
  lorimer_make install PREFIX=prefix
  make --file "$ROOT/Makefile" --dry-run pipeline | grep build.sh >built.txt
  local tool
  for tool in prefix/lib/lorimer/build/bin/*; do
    [[ ${tool##*/} == fuzz ]] || grep -q "[ ']${tool##*/}-tool" built.txt || rm "$tool"
  done
  PATH=$PWD/prefix/bin:$PATH
  chmod a+rx "$BATS_RUN_TMPDIR"
}

setup() {
  unset WORKDIR
  cp -r "$LIBS/gauge" "$BATS_TEST_TMPDIR/My Gauge"
  cd "$BATS_TEST_TMPDIR/My Gauge" || return
  USER_IS=()
  if ((EUID == 0)); then
    chown -R nobody "$BATS_TEST_TMPDIR"
    USER_IS=(setpriv --reuid=nobody --regid=nogroup --clear-groups)
  fi
}

# Usage: typed COMMAND-LINE
typed() {
  "${USER_IS[@]}" env -i PATH="$PATH" HOME="$BATS_TEST_TMPDIR" script --quiet --return --command "$1" /dev/null </dev/null
}

# After `run`: the lines that were not written over.
screen() {
  sed 's/\r$//; s/.*\r//; s/\x1b\[K//' <<<"$output"
}

@test "pipeline builds only its own tools, and other goals theirs" {
  run -1 grep -wE 'all|evaluate-tool|fuzz-tool' "$BATS_FILE_TMPDIR/built.txt"
  run -0 make --file "$ROOT/Makefile" --dry-run status
  assert_output_has "'batch-status-tool'"
  run -0 make --file "$ROOT/Makefile" --dry-run install
  assert_output_has "'all'"
}

@test "pipeline, fuzz and replay need no variable, and each step writes over the last" {
  run -0 typed 'lorimer pipeline'
  assert_output_has "step 3 of 6: learning the API of 3 functions"
  assert_output_has "step 4 of 6: writing harnesses (1 of 1: gauge_parse)"
  refute_output_has "stage 4"
  [[ $(screen) != *"step "* ]]
  assert_equal "$(screen | tail -n 3)" "Outcome   deep; main entries driven: 1 of 1
Findings  none
Next      lorimer fuzz  # looks for bugs"
  grep -q "stage 4: gauge_parse" work/my-gauge/pipeline.log
  [[ $(stat --format %u work/my-gauge/summary.json) != 0 ]]

  run -0 typed 'lorimer fuzz DURATION=1s SANITIZERS=address'
  [[ -d work/my-gauge/corpus ]]
  refute_output_has "step "
  run -0 typed 'lorimer replay'
  assert_equal "$(ls work)" my-gauge
}

@test "at a terminal a failure shows its cause and names the log" {
  echo 'int gauge_broken(void) { return missing_name; }' >>gauge.c
  run -2 typed 'lorimer pipeline'
  output=$(screen)
  assert_output_has "undeclared identifier 'missing_name'"
  assert_output_has "All messages are in work/my-gauge/pipeline.log"
}

@test "a goal has its own help, also where a tool shares its name" {
  run -0 lorimer pipeline PROJECT=x --help
  assert_output_has "Usage: lorimer pipeline "
  assert_output_has "  BUDGET "
  run -0 lorimer fuzz --help
  assert_output_has "Time on the clock"
  run -0 lorimer fuzz FOLDER --help
  assert_output_has "Usage: fuzz "
  run -2 lorimer pipeline SEED=x
  assert_output_has "Try: lorimer pipeline --help"
  run -2 lorimer label --no-such-option
  assert_output_has "Try: lorimer label --help"
}
