# AFL++ on the miniature target of tests/libs/lock, in the current folder.
# shellcheck disable=SC2034  # The test files use the names set here.

export AFL_SKIP_CPUFREQ=1 AFL_I_DONT_CARE_ABOUT_MISSING_CRASHES=1 AFL_NO_AFFINITY=1 AFL_NO_UI=1
export AFL_FORKSRV_INIT_TMOUT=60000
export AFL_CUSTOM_MUTATOR_LIBRARY=$ROOT/build/lib/liblorimer-mutator.so
export LORIMER_MUTATOR_SOCKET=socket LORIMER_MUTATOR_FORMAT=settings LORIMER_MUTATOR_TRAILER=2

AFL=(afl-fuzz -i seeds -t 20000 -s 1)
if unshare --map-root-user --net true 2>/dev/null; then
  AFL=(unshare --map-root-user --net "${AFL[@]}")
fi

make_target_and_seeds() {
  AFL_QUIET=1 afl-clang-fast -O1 -fsanitize=fuzzer "$ROOT/tests/libs/lock/lock_fuzzer.c" -o target
  mkdir seeds
  printf 'size=12;name=box;#1' >seeds/plain
}

# Usage: start_mutate_server URL
# Sets SERVER to its process id, and returns once it listens.
start_mutate_server() {
  rm -f server.log
  in_background server.log "$ROOT/build/bin/mutate-server" --url "$1" "${@:2}" --output figures.json
  SERVER=$!
  await grep Listening server.log
}

# Usage: finish PID
# Ends a process as a user would, and fails if it does.
finish() {
  kill -TERM "$1"
  wait "$1"
}
