#!/usr/bin/env bats
# What findings do to the emitted directory.

load helpers

setup_file() {
  export W=$WORKDIR/mine
  lorimer_make pipeline PROJECT=mine SOURCE="$LIBS/shapes/mine"
  cp "$W/findings.json" "$BATS_FILE_TMPDIR"
}

# Usage: emit_with JQ-EDIT-OF-THE-FINDING [OPTION]
emit_with() {
  jq ".findings[0] |= ($1)" "$BATS_FILE_TMPDIR/findings.json" >"$W/findings.json"
  "$BIN/emit" "$W" "${@:2}"
}

@test "a seed that shows a known finding is left out, and one that shows another costs the harness" {
  printf MBOOM >"$W/harnesses/mine_parse/seeds/boom"
  emit_with .
  assert_json "$W/selection.json" '[.chosen[].id] == ["mine_parse"]'
  run -1 grep -rx MBOOM "$W/oss-fuzz"
  emit_with '.function = "elsewhere"'
  assert_json "$W/selection.json" '.chosen == [] and (.omitted[0].why | contains("fails on its seeds"))'
}

@test "a harness that triage blames is omitted, unless it has been rewritten since" {
  emit_with '.verdict = "harness"'
  assert_json "$W/selection.json" '.chosen == [] and (.omitted[0].why | contains("its own fault"))'
  assert_equal "$(emit_with '.verdict = "harness" | .code = "older"' --list)" mine_parse
}
