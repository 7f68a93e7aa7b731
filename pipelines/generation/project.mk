# The chain of generation. generate.sh runs it inside $WORKDIR/<project>, so no target holds a user's text.
# Each target is the file that its tool writes last. settings/ changes only when the user's values do.

SHELL := /bin/bash
.SHELLFLAGS := -euo pipefail -c
.NOTPARALLEL:

bin := "$$LORIMER_ROOT"/build/bin
costs := costs.jsonl
# Usage: $(call measured,STEP[,SECONDS]) COMMAND
measured = /usr/bin/time --quiet --append --output $(costs) --format \
  '{"format": 1, "step": "$1", "seconds": $(or $2,%e), "user": %U, "system": %S, "peak_kilobytes": %M}'
# Usage: $(call step,TOOL,WHAT IT DOES) ARGUMENTS
step = echo "$$PROJECT: $2" >&2 && $(call measured,$1) $(bin)/$1
# Usage: $(call editable,COMMAND). What a user has changed in the target goes to earlier/ before it is made anew.
editable = if [[ -e $@ ]] && ! sha256sum --check --status .$@.sum 2>/dev/null; then \
    mkdir -p earlier && cp --backup=numbered $@ earlier/ && echo "$$PROJECT: $@ is made anew; see earlier/$@" >&2; fi; \
  $1 && sha256sum $@ >.$@.sum

further := $(filter undefined memory,$(LORIMER_SANITIZERS))
sanitized := $(further:=.stamp)

summary.json: selection.json $(sanitized) $(wildcard findings.json) $(if $(wildcard report/index.html),,again)
	$(bin)/report .

# fetch sees for itself whether the recipe or the user's folder has changed. New sources start a new account.
origin.json: costs := .fetch-cost.jsonl
origin.json: again
	test -e $@ || echo "$$PROJECT: fetching the sources" >&2
	: >$(costs)
	$(call measured,fetch) $(bin)/fetch . --project="$$PROJECT" --workdir="$$WORKDIR" \
	  $${SOURCE:+--source="$$SOURCE"} $${RECIPE:+--recipe="$$RECIPE"} $${UPSTREAM:+--upstream}
	if [[ $@ -nt costs.jsonl ]]; then mv $(costs) costs.jsonl; else rm $(costs); fi

project.json: origin.json $(wildcard recipe.yaml) | builds
	$(call step,prepare,building) .

builds: origin.json
	if [[ project.json -nt origin.json && project.json -nt recipe.yaml ]]; then $(bin)/prepare . --restore; fi

facts.json: project.json
	$(call step,facts,reading the code) $< -o $@

# A work directory of format 1 lacks these two, and none of its harnesses is made again for that.
.SECONDARY: traces.json contracts.json

# From here on a core is often idle, so the proof of the OSS-Fuzz directory begins. emit waits for that, and meets
# any failure again. Its output stays open, so generate.sh does not end before it.
traces.json: facts.json
	env --default-signal=INT $(call measured,emit,0) $(bin)/emit . --ahead 2>/dev/null &
	$(call step,record,watching its tests and tools) $< -o $@

seed-pool/index.json: project.json $(if $(wildcard seed-pool/index.json),$(wildcard traces.json),traces.json)
	$(call step,seeds,gathering seeds) $<

contracts.json: facts.json traces.json $(wildcard proposals.txt) $(if $(wildcard contracts.json),,|) seed-pool/index.json
	$(call step,probe,trying the ways in) $< -o $@ --jobs "$${JOBS:-0}"

labels.json: facts.json contracts.json settings/model.json settings/tokens.json
	$(call editable,$(call step,label,labelling the functions) $< -o $@ \
	  $${WITH_MODEL:+--model settings/model.json --tokens "$$TOKENS"})

sfg.json: labels.json
	$(call editable,$(call step,sfg,drawing the flow graph) $< -o $@ --picture sfg.svg)

triplets.json: sfg.json settings/triplets.json
	$(call editable,$(call step,triplet,forming triplets) $< -o $@ $${FUNCTION:+--function="$$FUNCTION"})

# The triplets as last scheduled. If the order is about to change, all that follows is remade anyway.
folders := $(addprefix harnesses/,$(file <harnesses/order.txt))

# A whole harness comes and goes with its folder.
whole := $(patsubst %/submitted.c,%,$(wildcard harnesses/*/submitted.c))
harnesses/order.txt: triplets.json \
    $(if $(filter-out $(wildcard $(folders)),$(folders))$(filter-out $(folders),$(whole)),again)
	$(bin)/schedule .

# A folder's time tells of a file removed from it. A log without a result tells of a tool that failed.
edited := $(wildcard harnesses $(folders) $(foreach name,triplet.json lessons.json edits.json,$(folders:=/$(name))))
failed := $(filter-out $(dir $(wildcard $(folders:=/result.json))),$(dir $(wildcard $(folders:=/rollback.log))))

unasked := $(and $(wildcard settings/rescue.json),$(if $(wildcard rescue.json),$(wildcard rescue.unfinished),yes))
settle := $(bin)/settle . --jobs "$${JOBS:-$$(nproc)}"

proposals := cat proposals.txt 2>/dev/null || true
# A contract that the rescue has confirmed starts the chain again at probe, and the rescue goes on at its end.
rescue = before=$$($(proposals)); $(call step,rescue,asking the model where the rules fall short) .; \
  if [[ $$($(proposals)) == "$$before" ]]; then $(settle); else \
    MAKEFLAGS='' make --file "$$LORIMER_ROOT"/pipelines/generation/project.mk --silent --no-builtin-rules \
      --no-print-directory $@; fi

# The stamp, newer than any lesson, ends the matter.
tried.stamp: harnesses/order.txt seed-pool/index.json settings/harnesses.json settings/budget.json \
    $(wildcard settings/rescue.json) $(edited) $(if $(failed)$(unasked),again)
	rm -f $@
	$(settle)
	if [[ -e settings/rescue.json ]]; then $(rescue); fi
	touch $@

emit = $(call step,emit,choosing harnesses and proving the OSS-Fuzz directory) .
# A seed that fails in the proof goes to triage, whose lessons get one more turn.
selection.json: tried.stamp $(wildcard edits.json) $(if $(wildcard oss-fuzz),,again)
	$(emit)
	if [[ $$(find harnesses -name lessons.json -newer tried.stamp) ]]; then \
	  $(settle); $(emit); touch tried.stamp $@; fi

ifneq ($(further),)
$(sanitized) &: selection.json
	$(call step,sanitize,trying the seeds under further sanitizers) . $(further:%=--sanitizer=%) --jobs "$${JOBS:-0}"
	touch $(sanitized)
endif

.PHONY: again builds
