# The Debian packages that Lorimer needs, in groups. A goal depends on packages-<group> for those it uses.

packages.run := clang lld llvm libclang-dev libclang-rt-dev g++ cmake ninja-build pkg-config clang-format \
  bubblewrap graphviz dpkg-dev patch zip unzip strace binutils ca-certificates git make time
# npm fetches tree-sitter's C grammar. One that did not come from apt serves as well.
packages.build = libclang-dev libtree-sitter-dev libyaml-cpp-dev nlohmann-json3-dev libarchive-dev \
  libkainjow-mustache-dev libfmt-dev libboost-program-options-dev libcurl4-openssl-dev libgtest-dev \
  libgmock-dev librapidcheck-dev libcpp-httplib-dev $(shell command -v npm >/dev/null || echo npm)
packages.batches := afl++
packages.tests := ccache bats jq python3-jsonschema chromium slurmctld slurmd slurm-client munge autoconf \
  automake libtool meson mercurial libc++-dev libc++abi-dev
packages.lint := ccache clang-tidy shellcheck jq python3-venv

# Groups joined by + are installed by one command, so a user without root is given just one to run.
packages-%: understood
	$(ROOT)/pipelines/install-packages.sh $(foreach group,$(subst +, ,$*),$(packages.$(group)))

.PHONY: doctor
doctor: ## Say what is missing on this machine, and how to get it
	$(ROOT)/pipelines/doctor.sh 'generation: $(packages.run)' 'batches: $(packages.batches)' \
	  $(if $(wildcard $(ROOT)/pipelines/develop.mk),$(foreach group,build tests lint,'$(group): $(packages.$(group))'))
