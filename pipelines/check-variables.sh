#!/bin/bash
# Usage: check-variables.sh GOALS VARIABLE...
# Of the names in $LORIMER_GIVEN, refuses those that look like a slip for one of the goals' variables, and
# warns of any other that the goals do not take. It runs before the tools are built.
set -euf -o pipefail
goals=$1
shift

# Usage: nearest NAME CANDIDATE...
# By letters added, dropped, changed or swapped: one in a short name, two in a longer one. Case is free.
nearest() {
  awk 'function least(a, b) { return a < b ? a : b }
    function distance(a, b,    i, j, d) {
      for (i = 0; i <= length(a); i++) for (j = 0; j <= length(b); j++) {
        if (!i || !j) { d[i, j] = i + j; continue }
        d[i, j] = least(least(d[i - 1, j], d[i, j - 1]) + 1, d[i - 1, j - 1] + (substr(a, i, 1) != substr(b, j, 1)))
        if (i > 1 && j > 1 && substr(a, i - 1, 2) == substr(b, j, 1) substr(b, j - 1, 1))
          d[i, j] = least(d[i, j], d[i - 2, j - 2] + 1)
      }
      return d[length(a), length(b)]
    }
    BEGIN {
      best = length(ARGV[1]) > 5 ? 3 : 2
      for (k = 2; k < ARGC; k++) if ((far = distance(toupper(ARGV[1]), ARGV[k])) < best) { best = far; found = ARGV[k] }
      print found
    }' "$@"
}

status=0
for name in ${LORIMER_GIVEN-}; do
  [[ " $* " != *" $name "* && $name != LORIMER_* && $name != *_KEY ]] || continue
  meant=$(nearest "$name" "$@")
  if [[ -n $meant && " $LORIMER_GIVEN " != *" $meant "* ]]; then
    echo "$name is no variable of $goals. Did you mean $meant?" >&2
    status=2
  else
    echo "warning: $name is no variable of $goals" >&2
  fi
done
((status == 0)) || echo "Try: $LORIMER_HELP" >&2
exit "$status"
