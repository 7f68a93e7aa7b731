# One target for each scheduled triplet, best first. settle starts this once the order is known.

SHELL := /bin/bash
.SHELLFLAGS := -euo pipefail -c
.SECONDEXPANSION:

bin := "$$LORIMER_ROOT"/build/bin
options := --seed "$$SEED" --effort "$$EFFORT" \
  $${WITH_MODEL:+--model settings/model.json --tokens "$$TOKENS" --strategy "$$STRATEGY"}
results := $(patsubst %,harnesses/%/result.json,$(file <harnesses/order.txt))
grounds := labels.json seed-pool/index.json settings/harnesses.json

.PHONY: all
all: $(results)

# A triplet beyond the budget is left without a result. So is one on which a tool fails, and the others
# go on; its log stays, for the report and so that the next make tries again.
$(results): harnesses/%/result.json: harnesses/%/triplet.json $(grounds) \
    $$(wildcard $$(addprefix harnesses/%/,lessons.json edits.json maker.c inherited.json)) | harnesses/%/sightings/since
	rm -f $@ $(@D)/rollback.log
	place=$$($(bin)/admit . $*); [[ -z $$place ]] || \
	  $(bin)/rollback $< $(options) --progress "$$place" 2>&1 | tee $(@D)/rollback.log >&2 || true

# A sighting outlives a lesson. After a change of sources, hints or settings, only the findings do.
$(results:result.json=sightings/since): harnesses/%/sightings/since: harnesses/%/triplet.json $(grounds)
	rm -rf $(@D) && mkdir $(@D) && touch $@

harnesses/%/triplet.json:
	$(bin)/schedule .
