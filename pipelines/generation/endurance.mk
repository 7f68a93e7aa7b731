# A long trial for each harness that would be emitted as things stand. settle starts this.

SHELL := /bin/bash
.SHELLFLAGS := -euo pipefail -c

bin := "$$LORIMER_ROOT"/build/bin
chosen := $(addprefix endure/,$(shell $(bin)/emit . --list))

.PHONY: all $(chosen)
all: $(chosen)

$(chosen): endure/%:
	$(bin)/rollback harnesses/$*/triplet.json --endure --seed "$$SEED" --effort "$$EFFORT"
