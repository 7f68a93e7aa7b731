# Building, testing and checking Lorimer itself.

.PHONY: tools test lint install deb
tools: packages-run+build ## Install what is missing and build the tools
	$(ROOT)/pipelines/build.sh $(CORES) all

test: packages-run+build+batches+tests tools ## Run the unit tests and the tests of the real executables
	$(ROOT)/pipelines/build.sh $(CORES) unit-tests
	$(ROOT)/pipelines/test.sh $(CORES)

lint: packages-run+build+lint ## Check all code with clang-format, clang-tidy, shellcheck, ruff and mypy
	$(ROOT)/pipelines/build.sh $(CORES) build.ninja
	$(ROOT)/.ci/lint

install: tools ## Install the lorimer command under PREFIX=/usr/local
	$(ROOT)/pipelines/install/copy.sh "$${DESTDIR-}$${PREFIX:-/usr/local}"

deb: tools ## Build a Debian package in build/
	$(ROOT)/pipelines/install/deb.sh $(packages.run)
