#!/bin/bash
# Usage: help.sh GOAL=VARIABLES...
# Lists the goals, or explains the one in $GOAL with its variables.
set -euo pipefail
root=$(realpath "$(dirname "$0")/..")

goals() {
  sed -nE 's/^([a-z-]+):.* ## (.*)/\1\t\2/p' "$root/Makefile" "$root"/pipelines/*.mk | sort
}

if [[ -z ${GOAL-} ]]; then
  printf 'Usage: %s GOAL [VARIABLE=value ...]\n\n' "$LORIMER_COMMAND"
  goals | awk -F '\t' '{ printf "  %-15s %s\n", $1, $2 }'
  printf '\nThe variables of one goal: %s help GOAL=pipeline\n' "$LORIMER_COMMAND"
  exit
fi

summary=$(goals | awk -F '\t' '$1 == ENVIRON["GOAL"] { print $2 }')
if [[ -z $summary ]]; then
  printf 'There is no goal "%s".\nTry: %s help\n' "$GOAL" "$LORIMER_COMMAND" >&2
  exit 2
fi
printf 'Usage: %s %s [VARIABLE=value ...]\n\n%s\n\n' "$LORIMER_COMMAND" "$GOAL" "$summary"
for list; do
  [[ ${list%%=*} == "$GOAL" ]] || continue
  for name in ${list#*=}; do
    printf '  %-13s %s\n' "$name" "$(sed -nE "/^($GOAL\.)?$name +/{s///p;q}" "$root/pipelines/variables.txt")"
  done
done
printf '\nThe manual: %s\n' "$root/docs/commands.md"
