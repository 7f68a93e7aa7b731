# A long trial for each harness that would be emitted as things stand. settle starts this.

SHELL := /bin/bash
.SHELLFLAGS := -euo pipefail -c

bin := "$$LORIMER_ROOT"/build/bin
chosen := $(addprefix endure/,$(shell $(bin)/emit . --list))

.PHONY: all ahead $(chosen)
all: $(chosen) $(if $(chosen),ahead)

# For a core that the trials leave idle. If it fails, emit meets the failure again, and reports it.
ahead:
	$(bin)/emit . --ahead 2>/dev/null || true

$(chosen): endure/%:
	$(bin)/rollback harnesses/$*/triplet.json --endure --seed "$$SEED" --effort "$$EFFORT"
