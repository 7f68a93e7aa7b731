# Evaluation: the short comparison and the long batches. See docs/batches.md.

# Those of the named variables that are set, as options: DRY_RUN=1 becomes --dry-run=1.
options_from = $(foreach name,$1,$${$(name):+"--$(shell tr A-Z_ a-z- <<<$(name))=$$$(name)"})
SLURM_OPTIONS = $(call options_from,PARTITION ACCOUNT MEMORY TIME_LIMIT MAX_JOBS)

# The local model's packages, unless it is plain that there will be none.
local_model = $(if $(value LLM)$(value LLM_URL)$(value DRY_RUN),,$(findstring llm,$(or $(value MODES),llm)))

.PHONY: compare depth evaluate known-bugs status cancel
compare: generated ## Fuzz the generated and the maintainers' harnesses side by side: PROJECT=name [DURATION=60s]
	echo
	$(BIN)/compare --jobs=$(CORES) $(call options_from,DURATION TRIALS BARE SEED) -- "$$WORKDIR/$$PROJECT"

depth: dataset ## Compare on every project in datasets/, as shipped and bare, and write a table [PROJECTS="a b"]
	$(BIN)/depth --jobs=$(CORES) $(call options_from,PROJECTS DURATION TRIALS SEED) -- "$$WORKDIR"

evaluate: packages-batches$(if $(local_model),+model) tools ## Start or resume a batch of long trials: NAME=run1 [PROJECTS="a b"] [DRY_RUN=1]
	$(BIN)/evaluate --jobs=$(CORES) $(SLURM_OPTIONS) $(call options_from,WORKDIR NAME CONFIG DRY_RUN EXECUTOR \
	  PROJECTS HARNESS_SETS MODES TRIALS DURATION DURATION_FOR BARE SEED LLM LLM_URL LLM_MODEL BASE_MODEL ADAPTERS)

known-bugs: packages-batches tools ## Fuzz for 25 known bugs on sources without their fixes [PROJECTS="a b"] [DURATION=10m]
	$(BIN)/known-bugs --jobs=$(CORES) $(call options_from,BUGS PROJECTS HARNESS_SETS) -- "$$WORKDIR/known-bugs" $(SLURM_OPTIONS) \
	  --duration="$${DURATION:-10m}" --trials="$${TRIALS:-1}" --modes="$${MODES:-libfuzzer}" $(call options_from,EXECUTOR SEED)

status: tools ## Show how far the batches have come [NAME=run1]
	$(BIN)/batch-status $(call options_from,WORKDIR NAME)

cancel: tools ## Stop a batch, keeping its work [NAME=run1]
	$(BIN)/batch-cancel $(call options_from,WORKDIR NAME)
