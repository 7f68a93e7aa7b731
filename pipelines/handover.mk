# From a generated directory to one that can be submitted. See docs/contributing.md.

.PHONY: check contribute
check: packages-batches generated ## Check PROJECT's directory by OSS-Fuzz's rules [OSS_FUZZ=checkout]
	echo
	$(BIN)/check $(call options_from,OSS_FUZZ) -- "$$WORKDIR/$$PROJECT"

contribute: generated ## Prepare PROJECT's harnesses for submission: CONTACT=address [EXISTING=folder] [HOLDER=name]
	echo
	$(BIN)/contribute $(call options_from,CONTACT EXISTING HOLDER DURATION) -- "$$WORKDIR/$$PROJECT"
