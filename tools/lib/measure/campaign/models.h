// The model behind the llm-mutated mode: chosen for each project when a batch starts, served with each trial.
#pragma once

#include "measure/campaign/batch.h"

namespace lorimer::campaign {

/// For each project, if the experiment has that mode. Throws if a model cannot be had, or was trained on
/// runs of the batch at `layout`.
std::map<std::string, mutation::Source> prepare_models(const Experiment& experiment, const Layout& layout);

/// What the mutator is told of a target's inputs. Only generated harnesses describe theirs; for the others
/// the seeds tell text from binary.
harness::Description describe_target(const SetLayout& set, const std::string& project,
                                     const ossfuzz::Target& target);

}  // namespace lorimer::campaign
