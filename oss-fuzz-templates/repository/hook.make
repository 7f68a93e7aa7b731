
# The inputs of bugs that fuzzing found. A release archive may lack them.
{{goal}}: fuzz-replay
fuzz-replay:
	cd "{{sources}}" && if test -f {{folder}}/replay.sh; then CC="$(CC)" bash {{folder}}/replay.sh; fi
