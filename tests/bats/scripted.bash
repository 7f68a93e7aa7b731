# Background processes for tests, the scripted model server among them. Call end_background in `teardown`.
# shellcheck disable=SC2034  # The test files use the names set here.

background=()

# Usage: in_background LOG COMMAND...
# Its process id is then in $!.
in_background() {
  "${@:2}" &>>"$1" 3>&- &
  background+=($!)
}

end_background() {
  kill -KILL "${background[@]}" 2>/dev/null || true
  wait "${background[@]}" 2>/dev/null || true
}

# Serves the script on standard input; tests/scripted-model/server.h has its form. Sets MODEL_URL, and
# MODEL_LOG to a file of the requests so far.
start_scripted_model() {
  local folder
  folder=$(mktemp -d "$BATS_TEST_TMPDIR/model.XXX")
  cat >"$folder/script.yaml"
  MODEL_LOG=$folder/requests.jsonl
  in_background "$folder/log" "$ROOT/build/tests/scripted-model" "$folder/script.yaml" \
    --log "$MODEL_LOG" --output "$folder/url"
  await test -s "$folder/url" -o -s "$folder/log"
  cat "$folder/log" >&2
  MODEL_URL=$(<"$folder/url")
}
