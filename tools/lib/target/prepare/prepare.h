#pragma once

#include "target/project/layout.h"

namespace lorimer::prepare {

/// Builds a fetched project, completes its recipe, and writes compile_commands.json and, last, project.json.
void prepare(const project::Layout& layout);

/// Makes the builds of a prepared project again if it was moved or stored without them. Nothing else changes.
void restore_builds(const project::Layout& layout);

}  // namespace lorimer::prepare
