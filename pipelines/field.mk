# Measurements of generation on libraries that come without a recipe. See docs/commands.md.

.PHONY: field blind
field: tools ## Measure generation against reference directories: FIELD=folder [SOURCES=folder] [WITHOUT=clients]
	JOBS=$(CORES) $(BIN)/field $(call options_from,FIELD SOURCES PROJECTS DURATION SEED WITHOUT ONLY AGAIN) -- "$$WORKDIR"

blind: tools ## Measure what generation keeps when all public names are noise: PROJECT=name [SOURCE=folder]
	JOBS=$(CORES) $(BIN)/blind $(call options_from,PROJECT SOURCE RECIPE DURATION SEED) -- "$$WORKDIR"
