# The front door; see `make help`. The goals themselves are in pipelines/*.mk.

# Make would run a $(shell ...) in a user's value and hand the value on to every make below it. So
# each is frozen as plain text before anything else happens, and reaches recipes only through the
# environment: a recipe writes "$$PROJECT", never $(PROJECT).
.given := $(foreach .v,$(.VARIABLES),$(if $(findstring command line,$(origin $(.v))),$(.v)))
$(foreach .v,$(.given),$(eval override $(.v) := $$(value $(.v)))$(eval export $(.v)))
override MAKEOVERRIDES :=

# Only some shells expand the ~ in NAME=~/folder.
$(foreach .v,WORKDIR SOURCE RECIPE LLM PREFIX FIELD SOURCES HARNESS MAKER CONTRACTS,$(if $(filter ~/%,$(firstword $(value $(.v)))), \
  $(eval override $(.v) := $$(value HOME)$$(subst ^~,,^$$(value $(.v))))$(eval export $(.v))))

ifeq ($(value WORKDIR),)
export override WORKDIR := work
endif
ifeq ($(value SANDBOX),off)
export LORIMER_SANDBOX := off
endif

SHELL := /bin/bash
.SHELLFLAGS := -euo pipefail -c
MAKEFLAGS += --no-builtin-rules --no-print-directory
.DEFAULT_GOAL := help
.SILENT:
# Goals run in the order given; each uses the cores by itself.
.NOTPARALLEL:

quoted = '$(subst ','\'',$1)'
# The checkout or installation, escaped so that it is one word for Make and for the shell.
override ROOT := $(shell realpath "$$(dirname $(call quoted,$(strip $(MAKEFILE_LIST))))" | sed 's|[^[:alnum:]/._-]|\\&|g')
override BIN := $(ROOT)/build/bin
# How the user calls this, for messages. The installed command sets it.
ifneq ($(value LORIMER_COMMAND),lorimer)
export LORIMER_COMMAND := make$(if $(filter-out Makefile,$(MAKEFILE_LIST)), -f $(ROOT)/Makefile)
endif
# What -j says, or else the number of cores. For recipes only: Make sets MAKEFLAGS late.
CORES = $(or $(patsubst -j%,%,$(filter -j%,$(MAKEFLAGS))),$(shell nproc))

include $(ROOT)/pipelines/*.mk

# An installation comes without develop.mk, and with its tools built.
.PHONY: tools
tools: packages-run

.PHONY: help
help: ## List the goals, or the variables of one [GOAL=pipeline]
	$(ROOT)/pipelines/help.sh $(foreach .g,$(.listed),'$(.g)=$(takes.$(.g)) $(variables.common)')
