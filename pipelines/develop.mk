# Building, testing and checking Lorimer itself.

.PHONY: tools test test-sanitized lint install deb
tools: packages-run+build ## Install what is missing and build the tools
	$(ROOT)/pipelines/build.sh $(CORES) all

test: packages-run+build+batches+tests tools ## Run the unit tests and the tests of the real executables
	$(ROOT)/pipelines/build.sh $(CORES) unit-tests
	$(ROOT)/pipelines/test.sh $(CORES)

test-sanitized: packages-run+build ## Run the unit tests under ASan and UBSan, and fuzz Lorimer's own parsers
	$(ROOT)/pipelines/build.sh $(CORES) lorimer-executor
	for target in unit-tests fuzz-parsers; do \
	  $(ROOT)/pipelines/build.sh $(CORES) $$target build-sanitized -DLORIMER_SANITIZE=ON; done
	ctest --test-dir $(ROOT)/build-sanitized --parallel $(CORES) --output-on-failure --no-tests=error
	cd $(ROOT)/build-sanitized && tests/fuzz-parsers -seed=1 -runs=100000 -max_len=400 -len_control=0 -verbosity=0 \
	  -dict=../tests/fuzz/parsers.dict

lint: packages-run+build+lint ## Check all code with clang-format, clang-tidy, shellcheck, ruff and mypy
	$(ROOT)/pipelines/build.sh $(CORES) build.ninja
	$(ROOT)/.ci/lint

install: tools ## Install the lorimer command under PREFIX=/usr/local
	$(ROOT)/pipelines/install/copy.sh "$${DESTDIR-}$${PREFIX:-/usr/local}"

deb: tools ## Build a Debian package in build/
	$(ROOT)/pipelines/install/deb.sh $(packages.run)
