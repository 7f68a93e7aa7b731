# Any agent as the author. See docs/agents.md.

# Neither goal needs a harness to be emitted.
tried = STRICT= JOBS=$(CORES) $(ROOT)/pipelines/generate.sh --until tried.stamp --keep >&2

.PHONY: brief prove
brief: tools ## Print what an agent needs to write the harness that PROJECT lacks most: [ENTRY=function]
	$(tried)
	$(call in_turn,brief) $(call options_from,ENTRY) -- "$$WORKDIR/$$PROJECT"

prove: tools ## Prove an agent's files, and emit them if they gain: PROJECT=name HARNESS=file.c [MAKER=file.c] [CONTRACTS=file]
	$(tried)
	$(call in_turn,prove) $(call options_from,HARNESS MAKER FOR CONTRACTS) -- "$$WORKDIR/$$PROJECT"
	echo
	STRICT= JOBS=$(CORES) $(ROOT)/pipelines/generate.sh --next --keep
