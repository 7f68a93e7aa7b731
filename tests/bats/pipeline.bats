#!/usr/bin/env bats
# `make pipeline` with the real tools: what it makes, and what it makes again.
# shellcheck disable=SC2016,SC2030,SC2031  # Unexpanded text is part of the subject; a test may set its own folders.

load helpers

# One finished run, from which each test starts. Its paths hold what Make and the shell would trip over.
setup_file() {
  export WORKDIR="$BATS_FILE_TMPDIR/my work"
  export W=$WORKDIR/twin LIBRARY="$BATS_FILE_TMPDIR/it's \$(shell touch made) \"twin\""
  cd "$BATS_FILE_TMPDIR" || return
  cp -r "$LIBS/twin" "$LIBRARY"
  lorimer_make -j2 pipeline PROJECT=twin SOURCE="$LIBRARY" >first.out 2>&1 || fail "$(<first.out)"
  tar --create --format posix --file finished.tar "my work" "${LIBRARY##*/}"
}

setup() {
  WORKDIR=${W%/*}
  cd "$BATS_FILE_TMPDIR" || return
  rm -rf "$WORKDIR" "$LIBRARY"
  tar --extract --file finished.tar
}

pipeline() {
  lorimer_make pipeline PROJECT=twin "$@"
}

# Those of Make's targets that were written after the finished run.
remade() {
  (cd "$W" && find origin.json project.json facts.json labels.json sfg.json triplets.json \
    harnesses/*/result.json selection.json summary.json -newer "$BATS_FILE_TMPDIR/finished.tar" | paste -s -d ' ')
}

# Usage: edit FILE JQ-FILTER
edit() {
  jq "$2" "$W/$1" >edited.json
  mv edited.json "$W/$1"
}

RUNS=harnesses/twin_decode_runs/result.json
BRACKETS=harnesses/twin_parse_brackets/result.json

@test "a folder becomes a proven OSS-Fuzz project, with progress and a summary" {
  output=$(<first.out)
  assert_output_has "[1/2] stage 4: twin_"
  assert_output_has "[2/2] stage 4: twin_"
  assert_output_has ": 2 harnesses"
  assert_output_has "my work/twin/report/index.html"
  assert_json "$W/summary.json" '[.harnesses[] | [.name, .isf, .author]] | sort == [
    ["twin_decode_runs_fuzzer", "twin_decode_runs", "rules"],
    ["twin_parse_brackets_fuzzer", "twin_parse_brackets", "rules"]]'
  assert_json "$W/summary.json" '.coverage.branches.reached == ([.harnesses[].branches] | add)'
  assert_json "$W/summary.json" '.coverage.functions == {reached: 2, total: 2} and .time.cpu_seconds > 0'
  [[ -f $W/oss-fuzz/Dockerfile && -x $W/build/oss-fuzz/out/twin_decode_runs_fuzzer ]]
  diff -r "$LIBS/twin" "$LIBRARY"
  assert_equal "$(find . -name made)" ""
}

@test "with nothing changed nothing is made, and the source need not be given again" {
  run -0 pipeline
  assert_equal "$(remade)" ""
  assert_output_has ": 2 harnesses"
}

@test "a work folder that was moved is built again, keeps its harnesses, and still measures coverage" {
  mv "$WORKDIR" "$BATS_TEST_TMPDIR/moved"
  WORKDIR=$BATS_TEST_TMPDIR/moved
  local W=$WORKDIR/twin
  run -1 "$BIN/trial" "$W/${RUNS%/*}"
  assert_output_has "has been moved"
  rm "$W/$RUNS"
  run -0 pipeline
  assert_output_has "building again"
  assert_equal "$(remade)" "$RUNS selection.json summary.json"
  assert_json "$W/$RUNS" '.branches.rules > 0'
}

@test "another SEED redoes the harnesses and not the build, and other goals keep it" {
  run -0 pipeline SEED=2
  assert_equal "$(remade)" "$RUNS $BRACKETS selection.json summary.json"
  run -0 lorimer_make generated PROJECT=twin
  refute_output_has "stage 4"
  assert_json "$W/summary.json" '.seed == 2'
}

@test "an edit to one triplet redoes only that one" {
  edit triplets.json '(.triplets[] | select(.isf == "twin_decode_runs") | .reach) += 1'
  run -0 pipeline
  assert_equal "$(remade)" "triplets.json $RUNS selection.json summary.json"
}

@test "an edit to labels.json redoes what follows it, and the harness left over is ignored" {
  edit labels.json '(.functions[] | select(.name == "twin_decode_runs") | .rejected) = "<b>too slow</b>"'
  run -0 pipeline
  assert_equal "$(remade)" "labels.json sfg.json triplets.json $BRACKETS selection.json summary.json"
  assert_json "$W/summary.json" '[.harnesses[].isf] == ["twin_parse_brackets"]'
  assert_json "$W/summary.json" '.rejected_functions == [{name: "twin_decode_runs", why: "<b>too slow</b>"}]'
  [[ ! -e $W/oss-fuzz/twin_decode_runs_fuzzer.c ]]

  output=$(page_as_shown "$W/report/index.html")
  assert_output_has "&lt;b&gt;too slow&lt;/b&gt;"
  assert_output_has "<td><code>twin_decode_runs</code></td><td class=\"note\">twin.c:"
}

@test "the page holds the graph and the sources, and its script runs" {
  output=$(page_as_shown "$W/report/index.html#triplet-twin_decode_runs")
  assert_output_has '<g id="edge1"'
  assert_output_has '<span class="call">LLVMFuzzerTestOneInput</span>'
  assert_output_has '<div class="toolbar">'
  run -1 grep -E '(src|href)="[^#]' "$W/report/index.html"
}

@test "the page says what to do next, and shows lines reached and missed, and each contract's evidence" {
  edit labels.json '.functions[0].evidence += ["calls `<i>f</i>` twice"]'
  edit "${RUNS%/*}/coverage.json" '.lines.reached = []'
  LORIMER_COMMAND=lorimer "$BIN/report" "$W"
  output=$(page_as_shown "$W/report/index.html")
  [[ $output == *"Outcome: "*"<dt>Next</dt><dd><code>lorimer fuzz PROJECT=twin"*"<nav>"* ]]
  assert_output_has "calls <code>&lt;i&gt;f&lt;/i&gt;</code> twice"
  assert_output_has "<td>is read, as far as <code>size</code> says</td>"
  grep -E '<span class="lines-missed"> *[0-9]+ ! .*twin_decode_runs' <<<"$output"
  grep -E '<span class="lines-reached"> *[0-9]+   .*twin_parse_brackets' <<<"$output"
}

@test "an id that Make would run is refused" {
  edit triplets.json '.triplets[0].id = "$(shell touch made)"'
  run -2 pipeline
  assert_output_has 'triplets.json: the id "$(shell touch made)"'
  assert_equal "$(find . -name made)" ""
}

@test "triplets beyond the budget are left, and a larger budget goes on" {
  rm "$W/harnesses/$(tail -n 1 "$W/harnesses/order.txt")/result.json"
  run -0 pipeline BUDGET=0.001s
  assert_output_has "1 triplet left"
  assert_json "$W/summary.json" '(.harnesses | length) == 1 and (.left | length) == 1'
  run -0 pipeline BUDGET=0.001s
  refute_output_has "twin: "

  run -0 pipeline BUDGET=1h
  assert_output_has "[2/2] stage 4"
  refute_output_has "[1/2]"
  assert_json "$W/summary.json" '(.harnesses | length) == 2 and .left == []'
}

@test "a lesson redoes its harness once" {
  echo '{"format": 1}' >"$W/harnesses/twin_decode_runs/lessons.json"
  run -0 pipeline
  assert_equal "$(remade)" "$RUNS selection.json summary.json"
  run -0 pipeline
  refute_output_has "twin: "
}

@test "a tool's failure on one triplet is reported, spares the others, and is tried again" {
  echo 'cut short' >"$W/harnesses/twin_decode_runs/triplet.json"
  run -0 pipeline
  assert_json "$W/summary.json" '(.harnesses | length) == 1 and (.failed[0].why | contains("triplet.json"))'
  run -0 pipeline
  assert_output_has "twin_decode_runs/triplet.json"
}

@test "FUNCTION narrows the harnesses and keeps the work that is done" {
  run -0 pipeline FUNCTION=twin_decode_runs
  assert_json "$W/summary.json" '[.harnesses[].isf] == ["twin_decode_runs"]'
  refute_output_has "twin: building"
}

@test "killed in step after step, the next make finishes the job" {
  rm -r "$WORKDIR"
  for moment in "twin: building" "reading the code" "stage 4" "proving"; do
    coproc { exec setsid make --file "$ROOT/Makefile" --assume-old tools pipeline PROJECT=twin SOURCE="$LIBRARY" 2>&1; }
    local group=$COPROC_PID line
    while read -r line && [[ $line != *"$moment"* ]]; do :; done <&"${COPROC[0]}"
    kill -KILL -- "-$group" || true
    wait "$group" || true
  done
  run -0 pipeline
  assert_json "$W/summary.json" '(.harnesses | length) == 2 and .failed == []'
}

@test "Ctrl-C leaves no process behind, and what was finished stays" {
  rm "$W/$RUNS"
  coproc { exec setsid env --default-signal MARK="$BATS_TEST_TMPDIR" make --file "$ROOT/Makefile" --assume-old tools pipeline PROJECT=twin 2>&1; }
  local group=$COPROC_PID line
  while read -r line && [[ $line != *"stage 4"* ]]; do :; done <&"${COPROC[0]}"
  kill -INT -- "-$group"
  wait "$group" || true
  none_left() { ! grep --quiet --no-messages --fixed-strings -e "MARK=$BATS_TEST_TMPDIR" -e "HOME=$W/" /proc/[0-9]*/environ; }
  await none_left
  run -0 pipeline
  assert_equal "$(remade)" "$RUNS selection.json summary.json"
}

@test "a full disk is named, and is held against no harness" {
  bwrap --dev-bind / / true || skip "bubblewrap cannot start here"
  export -f lorimer_make
  export ROOT
  run -0 bwrap --dev-bind / / --size $((200 << 20)) --tmpfs "$WORKDIR" bash -ec '
    tar --extract --file finished.tar "my work"
    rm "$W/$1"
    fallocate --length $(($(df --output=avail "$W" | tail -1) - 1024))K "$WORKDIR/ballast"
    lorimer_make pipeline PROJECT=twin || true
    rm "$WORKDIR/ballast"
    lorimer_make pipeline PROJECT=twin
    cp "$W/summary.json" "$BATS_TEST_TMPDIR"' - "$RUNS"
  assert_output_has "the disk is nearly full"
  assert_json "$BATS_TEST_TMPDIR/summary.json" '(.harnesses | length) == 2 and .failed == []'
}

@test "an edit to the sources starts afresh, and a failed build shows its command and its error" {
  echo 'int twin_broken(void) { return missing_name; }' >>"$LIBRARY/twin.c"
  run -2 pipeline
  assert_output_has "twin.c"
  assert_output_has "undeclared identifier 'missing_name'"
}

@test "running without a sandbox is said once" {
  rm "$W/$RUNS"
  run -0 pipeline SANDBOX=off
  assert_equal "$(grep -c 'without a sandbox' <<<"$output")" 1
}
