# Generation, for one project or for the whole dataset.

.PHONY: pipeline generated dataset
pipeline: tools ## Generate and prove harnesses: [PROJECT=name] [SOURCE=folder-or-git-url]
	JOBS=$(CORES) $(ROOT)/pipelines/generate.sh --next

# For goals that use the harnesses: up to date, and with the values they were made with unless given anew.
generated: tools
	STRICT= JOBS=$(CORES) $(ROOT)/pipelines/generate.sh --keep

dataset: tools ## Generate for every project in datasets/, or PROJECTS="a b", and write a table
	JOBS=$(CORES) $(ROOT)/pipelines/dataset.sh $(SLURM_OPTIONS)
