# From harnesses to bugs that are found and stay fixed. See docs/fuzzing.md.

# Usage: $(call in_turn,TOOL) ARGUMENTS. Like generate.sh, it waits for any other make on the project.
in_turn = flock --no-fork "$$WORKDIR/$$PROJECT" $(BIN)/$1

fuzz_packages = $(if $(filter-out libfuzzer,$(value MODES))$(value LLM)$(value LLM_URL),packages-batches$(if \
  $(and $(value MODES),$(local_model)),+model))

.PHONY: fuzz replay dismiss audit
fuzz: $(fuzz_packages) tools ## Fuzz on all cores, and fail if a bug is open: PROJECT=name [DURATION=10m] [SINCE=revision]
	# The seed and the model are the fuzzers' here, and no reason to write the harnesses anew.
	STRICT= SEED= LLM= LLM_URL= LLM_MODEL= JOBS=$(CORES) $(ROOT)/pipelines/generate.sh --keep
	echo
	$(call in_turn,fuzz) --jobs=$(CORES) $(call options_from,DURATION MODES SANITIZERS SINCE SEED LLM LLM_URL LLM_MODEL) \
	  -- "$$WORKDIR/$$PROJECT"

replay: tools ## Run every finding of PROJECT on its present sources, and fail if a bug is open
	STRICT= JOBS=$(CORES) $(ROOT)/pipelines/generate.sh --until project.json --keep
	$(call in_turn,replay) -- "$$WORKDIR/$$PROJECT"

dismiss: tools ## Set a finding aside: PROJECT=name FINDING=id REASON="why"
	[[ -f $$WORKDIR/$${PROJECT-}/findings.json ]] || { echo "PROJECT=$${PROJECT-} has no findings in $$WORKDIR" >&2 && false; }
	$(call in_turn,dismiss) $(call options_from,FINDING REASON) -- "$$WORKDIR/$$PROJECT"

audit: generated ## Put the harnesses that PROJECT already has through the trial, and say what they miss
	echo
	$(call in_turn,audit) -- "$$WORKDIR/$$PROJECT"
