# Building, testing and checking Lorimer itself.

# The tools that a goal runs. One without a list has all of them built.
tools.pipeline := rescue settings edits progress fetch prepare facts record seeds probe label sfg triplet schedule \
  settle admit rollback stage1 stage2 stage3 stage4 triage replay emit sanitize fall-back report
tools.dataset := $(tools.pipeline) tabulate slurm-each
tools.replay := $(tools.pipeline)
tools.dismiss := dismiss
tools.audit := $(tools.pipeline) audit
tools.brief := $(tools.pipeline) brief
tools.prove := $(tools.pipeline) prove
tools.check := $(tools.pipeline) check
tools.contribute := $(tools.pipeline) contribute
tools.compare := $(tools.pipeline) compare evaluate-job
tools.status := batch-status
tools.cancel := batch-cancel
.needed = $(sort $(foreach .g,$(MAKECMDGOALS),$(if $(tools.$(.g)),$(tools.$(.g):=-tool),all)))

.PHONY: tools test test-sanitized lint install deb
tools: packages-run+build ## Install what is missing and build the tools
	$(ROOT)/pipelines/build.sh $(CORES) '$(.needed)'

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
	$(ROOT)/pipelines/build.sh $(CORES) build.ninja build/lint -DLORIMER_UNITY=OFF
	$(ROOT)/.ci/lint

install: tools ## Install the lorimer command under PREFIX=/usr/local
	$(ROOT)/pipelines/install/copy.sh "$${DESTDIR-}$${PREFIX:-/usr/local}"

deb: tools ## Build a Debian package in build/
	$(ROOT)/pipelines/install/deb.sh $(packages.run)
