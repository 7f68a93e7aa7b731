# A batch's jobs on this machine. `evaluate` runs this in the batch's folder, with the executable in $JOB.

# Each is project/set/mode/number, and needs the builds of its project/set.
trials := $(strip $(file <unfinished.txt))
set_of = $(word 1,$(subst /, ,$1))/$(word 2,$(subst /, ,$1))
sets := $(sort $(foreach trial,$(trials),$(call set_of,$(trial))))

.PHONY: all $(sets) $(trials)
all: $(trials)

$(foreach trial,$(trials),$(eval $(trial): $(call set_of,$(trial))))

$(sets) $(trials):
	@"$$JOB" . $@
