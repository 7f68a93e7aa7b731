# Measurements of generation on libraries that come without a recipe. See docs/commands.md.

.PHONY: field
field: tools ## Measure generation against reference directories: FIELD=folder [SOURCES=folder] [WITHOUT=clients]
	JOBS=$(CORES) $(BIN)/field $(call options_from,FIELD SOURCES PROJECTS DURATION SEED WITHOUT ONLY AGAIN) -- "$$WORKDIR"
