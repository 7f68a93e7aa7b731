#!/bin/bash
# Usage: model-server.sh start|stop|command
# llama.cpp's server on loopback, for $BASE_MODEL and $ADAPTER. `command` only gets all ready, and prints the
# server's arguments but for its port and threads, one to a line.
set -euo pipefail
shopt -s inherit_errexit
# shellcheck source=model-setup.bash
source "$(dirname "$0")/model-setup.bash"

port=${LLM_PORT:-8080}
[[ $port =~ ^[0-9]+$ ]] || die "LLM_PORT takes a number, not \"$port\"."
url=http://127.0.0.1:$port
state=$cache/servers/$HOSTNAME-$port

print_command() {
  if ! type -P llama-server; then
    install_once llama.cpp 1 install_llama
    echo "$cache/llama.cpp/bin/llama-server"
  fi
  # The window is that of configs/models/llama.cpp.yaml.
  printf '%s\n' --host 127.0.0.1 --ctx-size 16384 --parallel 1 --cache-ram 0 --poll 0
  if [[ ${BASE_MODEL-} == *.gguf ]]; then
    [[ -z ${ADAPTER-} ]] || die "An ADAPTER brings its own base model; leave BASE_MODEL out."
    [[ -f $BASE_MODEL ]] || die "$BASE_MODEL: no such file."
    printf '%s\n' --model "$(realpath -- "$BASE_MODEL")" --alias "$(basename -- "$BASE_MODEL" .gguf)"
  else
    run_python convert to_gguf.py --base="${BASE_MODEL-}" --adapter="${ADAPTER-}" --cache="$cache/gguf"
  fi
}

# The server holds the lock for as long as it lives, so a process id left by a dead one is never used.
is_running() {
  [[ -f $state.pid ]] && ! flock --nonblock "$state.pid" true
}

ask_health() {
  curl --silent --max-time 5 --noproxy '*' "$@" "$url/health" >/dev/null
}

start() {
  local lines command
  ! is_running || die "A model is already served at $url/v1. End it first with \`make llm-stop\`."
  ! ask_health || die "Another program uses port $port. Choose a free one with LLM_PORT."
  lines=$(print_command)
  mapfile -t command <<<"$lines"
  mkdir -p "$(dirname "$state")"
  {
    flock 9
    setsid "${command[@]}" --port "$port" --threads "${LLM_THREADS:--1}" </dev/null &>"$state.log" &
    echo $! >&9
  } 9>"$state.pid"
  until ask_health --fail; do
    is_running || die "llama-server ended. The end of $state.log:"$'\n'"$(tail -n 8 "$state.log")"
    sleep 0.2
  done
  echo "Serving at $url/v1. Use it with LLM=llama.cpp${LLM_PORT:+ LLM_URL=$url/v1}," \
    "and end it with \`make llm-stop${LLM_PORT:+ LLM_PORT=$port}\`." >&2
}

stop() {
  if ! is_running; then
    echo "No model is served at $url/v1." >&2
    return
  fi
  kill "$(<"$state.pid")"
  flock --timeout 10 "$state.pid" true || kill -KILL "$(<"$state.pid")"
  rm "$state.pid"
}

case ${1-} in
  start | stop) "$1" ;;
  command) print_command ;;
  *) die "Usage: model-server.sh start|stop|command" ;;
esac
