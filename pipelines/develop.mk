# Building, testing and checking Lorimer itself.

.PHONY: tools test lint
tools: packages-run+build ## Install what is missing and build the tools
	$(ROOT)/pipelines/build.sh $(CORES) all

test: packages-run+build+batches+tests tools ## Run the unit tests and the tests of the real executables
	$(ROOT)/pipelines/build.sh $(CORES) unit-tests
	$(ROOT)/pipelines/test.sh $(CORES)

lint: packages-run+build+lint ## Check all code with clang-format, clang-tidy, shellcheck, ruff and mypy
	$(ROOT)/pipelines/build.sh $(CORES) build.ninja
	$(ROOT)/.ci/lint
