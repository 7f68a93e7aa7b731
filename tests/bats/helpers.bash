# What the bats files share. Start one with `load helpers`.
# Files run side by side, so a test writes only below $BATS_TEST_TMPDIR or $BATS_FILE_TMPDIR.
# shellcheck disable=SC2034,SC2154  # The test files use the names set here; bats sets `output`.

bats_require_minimum_version 1.5.0

ROOT=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../..")
BIN=$ROOT/build/bin
LIBS=$ROOT/tests/libs

# What was given to `make test`, or happens to be in the environment, is not for the makes under test.
unset MAKEFLAGS MAKELEVEL MFLAGS PROJECT PROJECTS SOURCE RECIPE UPSTREAM FUNCTION SEED EFFORT BUDGET TOKENS NAME
unset BUGS DURATION DURATION_FOR TRIALS MODES HARNESS_SETS BARE CONFIG DRY_RUN EXECUTOR PARTITION ACCOUNT
unset MEMORY MAX_JOBS TIME_LIMIT PREFIX DESTDIR LLM LLM_URL LLM_MODEL STRATEGY BASE_MODEL ADAPTER OPENAI_API_KEY
unset STRICT FIELD SOURCES WITHOUT ONLY AGAIN SANITIZERS SINCE FINDING REASON GOAL "${!LORIMER_@}"
export WORKDIR="${BATS_FILE_TMPDIR:-}/work"

# Usage: lorimer_make GOAL VARIABLE=value...
# A goal of the front Makefile, from the current folder, with the tools as they are built now. The pipeline
# makes the builds for other sanitizers only where a test names them, since they would double its time.
lorimer_make() {
  [[ ${1-} != pipeline ]] || local -x SANITIZERS=address
  make --file "$ROOT/Makefile" --assume-old tools "$@"
}

fail() {
  printf '%s\n' "$@" >&2
  return 1
}

assert_equal() {
  [[ $1 == "$2" ]] || fail "expected: $2" "     got: $1"
}

# After `run`.
assert_output_has() {
  [[ $output == *"$1"* ]] || fail "the output lacks: $1" "$output"
}

refute_output_has() {
  [[ $output != *"$1"* ]] || fail "the output has: $1" "$output"
}

# Usage: assert_json FILE JQ-CONDITION
assert_json() {
  jq --exit-status "$2" "$1" >/dev/null || fail "$1 does not meet: $2" "$(head -c 3000 "$1")"
}

# Usage: await COMMAND...
# The limit only keeps a broken program from hanging the tests.
await() {
  local limit=$((SECONDS + ${AWAIT_SECONDS:-300}))
  until "$@" &>/dev/null; do
    ((SECONDS < limit)) || { echo "waited in vain for: $*" >&2 && return 1; }
    sleep 0.1
  done
}

# Usage: page_as_shown FILE[#FRAGMENT]
# The document of a page once a real browser has run its scripts.
page_as_shown() {
  local flags=(--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
    --disable-component-update --disable-sync --user-data-dir="$(mktemp -d -p "$BATS_TEST_TMPDIR")")
  ((EUID != 0)) || flags+=(--no-sandbox)
  chromium "${flags[@]}" --virtual-time-budget=1000 --dump-dom "file://$1" 2>/dev/null
}

# Usage: restore_work PROJECT
# Puts back the copy in by-rules/, and sets $W. The builds hold their own path, so it is always the same place.
restore_work() {
  rm -rf "$WORKDIR"
  cp --archive "$BATS_FILE_TMPDIR/by-rules" "$WORKDIR"
  W=$WORKDIR/$1
  cd "$BATS_TEST_TMPDIR" || return
}
