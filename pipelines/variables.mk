# The variables that each goal takes; variables.txt says what they mean. A misspelt one is refused before any work.

variables.model := LLM LLM_URL LLM_MODEL
variables.writing := UPSTREAM SEED EFFORT BUDGET $(variables.model) STRATEGY TOKENS
variables.project := PROJECT SOURCE RECIPE FUNCTION $(variables.writing)
variables.cluster := EXECUTOR PARTITION ACCOUNT MEMORY TIME_LIMIT MAX_JOBS
variables.common := WORKDIR SANDBOX

takes.pipeline := $(variables.project) STRICT SANITIZERS
takes.dataset := PROJECTS $(variables.writing) STRICT $(variables.cluster)
takes.fuzz := DURATION SINCE SANITIZERS MODES $(filter-out STRATEGY TOKENS,$(variables.project))
takes.replay := $(variables.project)
takes.dismiss := PROJECT FINDING REASON
takes.audit := $(variables.project)
takes.brief := ENTRY $(variables.project)
takes.prove := HARNESS MAKER FOR CONTRACTS $(variables.project)
takes.check := OSS_FUZZ SOURCE_DATE_EPOCH $(variables.project)
takes.contribute := CONTACT HOLDER EXISTING DURATION $(variables.project)
takes.compare := DURATION TRIALS BARE $(variables.project)
takes.depth := DURATION TRIALS $(takes.dataset)
takes.evaluate := NAME PROJECTS HARNESS_SETS MODES TRIALS DURATION DURATION_FOR BARE DRY_RUN CONFIG BASE_MODEL \
  ADAPTERS $(variables.writing) $(variables.cluster)
takes.known-bugs := BUGS PROJECTS HARNESS_SETS DURATION TRIALS MODES $(variables.writing) $(variables.cluster)
takes.status := NAME
takes.cancel := NAME
takes.field := FIELD SOURCES PROJECTS DURATION WITHOUT ONLY AGAIN $(filter-out UPSTREAM,$(variables.writing))
takes.blind := PROJECT SOURCE RECIPE DURATION $(filter-out UPSTREAM,$(variables.writing))
takes.llm-server := BASE_MODEL ADAPTER LLM_PORT LLM_THREADS
takes.llm-stop := LLM_PORT
takes.finetune := PROJECT NAME PAIRS ADAPTER BASE_MODEL SEED TUNE_OPTIONS
takes.install := PREFIX DESTDIR
takes.deb := DESTDIR DEBFULLNAME DEBEMAIL

.listed := $(patsubst takes.%,%,$(filter takes.%,$(.VARIABLES)))
.goals := $(filter $(.listed),$(MAKECMDGOALS))
.taken := $(sort $(foreach .g,$(.goals),$(takes.$(.g))) $(variables.common))

# One project is a list of one.
ifneq ($(and $(filter PROJECTS,$(.taken)),$(filter PROJECT,$(.given))),)
ifeq ($(filter PROJECTS,$(.given)),)
export override PROJECTS := $(value PROJECT)
.taken += PROJECT
endif
endif

# Without a name, the project is the one in SOURCE or in the present folder.
ifeq ($(and $(filter SOURCE FINDING,$(.taken)),x$(value PROJECT)),x)
.here := $(shell $(ROOT)/pipelines/unnamed-project.sh $(call quoted,$(value WORKDIR)) $(call quoted,$(value SOURCE)))
export override PROJECT := $(word 1,$(.here))
ifeq ($(value SOURCE),)
export override SOURCE := $(word 2,$(.here))
export LORIMER_PROJECT_HERE := $(PROJECT)
endif
endif

# For messages that tell what to type.
export LORIMER_WORKDIR := $(value WORKDIR)
export LORIMER_GIVEN := $(.given)
export LORIMER_REPEATED := $(filter $(.given),$(filter-out PROJECT,$(takes.pipeline)))
.help := $(if $(filter lorimer,$(LORIMER_COMMAND)),$(lastword $(.goals)) --help,help GOAL=$(lastword $(.goals)))
export LORIMER_HELP := $(if $(.goals),$(LORIMER_COMMAND) $(.help))

.PHONY: understood
$(.goals) generated: understood
understood:
	$(if $(.goals),$(ROOT)/pipelines/check-variables.sh '$(.goals)' $(.taken))
