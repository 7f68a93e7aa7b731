// Mustache templates that ship with Lorimer.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "base/files.h"

namespace lorimer {

/// Fills the template at `resource(name)`. In a template whose name holds ".html", `{{x}}` is escaped
/// as HTML; elsewhere the caller quotes. `{{> other}}` is a file beside it. Empty text and null are false.
std::string render(const Path& name, const nlohmann::json& values);

}  // namespace lorimer
