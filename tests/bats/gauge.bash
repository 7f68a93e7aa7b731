# For tests on a copy of tests/libs/gauge. Load it after helpers.
# shellcheck disable=SC2034,SC2154  # Names are shared with helpers.bash and the test files.

# Generates once. The paths stay the same for every test, so that the builds serve them all.
prepare_gauge() {
  export LIBRARY=$BATS_FILE_TMPDIR/gauge W=$WORKDIR/gauge
  cd "$BATS_FILE_TMPDIR" || return
  cp -r "$LIBS/gauge" "$LIBRARY"
  lorimer_make pipeline PROJECT=gauge SOURCE="$LIBRARY" >first.out 2>&1 || fail "$(<first.out)"
  tar --create --format posix --file finished.tar work gauge
}

restore_gauge() {
  cd "$BATS_FILE_TMPDIR" || return
  rm -rf work gauge
  tar --extract --file finished.tar
}

# Usage: gauge GOAL VARIABLE=value...
gauge() {
  lorimer_make "$1" PROJECT=gauge "${@:2}"
}

# Usage: plant MARK STATEMENT
plant() {
  sed --in-place "s|^.*// $1\$|$2|" "$LIBRARY/gauge.c"
}

mend() {
  cp "$LIBS/gauge/gauge.c" "$LIBRARY/gauge.c"
}

# Usage: assert_ledger JSON, a list of [verdict, status, kind, function]
assert_ledger() {
  assert_equal "$(jq --compact-output '[.findings[] | [.verdict, .status, .kind, .function]]' "$W/findings.json")" \
    "$(jq --null-input --compact-output "$1")"
}

# Usage: signal_at SIGNAL TEXT GOAL VARIABLE=value...
# Signals the whole make once it has printed the text, and leaves what follows in $output.
signal_at() {
  coproc { exec setsid env --default-signal make --file "$ROOT/Makefile" --assume-old tools "${@:3}" PROJECT=gauge 2>&1; }
  local group=$COPROC_PID line='' from
  exec {from}<&"${COPROC[0]}"
  while read -r line && [[ $line != *"$2"* ]]; do :; done <&"$from"
  [[ $line == *"$2"* ]] || fail "make $3 never said: $2"
  kill "-$1" -- "-$group" || true
  output=$(cat <&"$from")
  wait "$group" || true
}
