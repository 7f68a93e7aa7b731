// The model behind the llm-mutated mode: chosen for each project when a batch starts, served with each trial.
#pragma once

#include "measure/campaign/batch.h"
#include "target/project/layout.h"

namespace lorimer::campaign {

/// For each project, if the experiment has that mode. Throws if a model cannot be had, or was trained on
/// runs of the batch at `layout`.
std::map<std::string, mutation::Source> prepare_models(const Experiment& experiment, const Layout& layout);

/// What the mutator is told of a target's inputs. Only generated harnesses describe theirs; for the others
/// the seeds tell text from binary.
harness::Description describe_target(const SetLayout& set, const std::string& project,
                                     const ossfuzz::Target& target);

/// Copies the makers of a project's harnesses into a set.
void freeze_makers(const project::Layout& project, const SetLayout& set);

/// By target. Throws if there is none.
std::map<std::string, Path> frozen_makers(const SetLayout& set);

}  // namespace lorimer::campaign
