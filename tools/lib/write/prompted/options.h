// The user's model, as the tools that may use one are told of it.
#pragma once

#include "base/tool.h"
#include "target/project/layout.h"
#include "write/model/client.h"

namespace lorimer::prompted {

/// `options`, and then --model and --tokens.
std::vector<Option> with_model_options(std::vector<Option> options);

/// A client that keeps its replies and its account in the work directory. Null without a profile.
std::unique_ptr<model::Client> client_for(const Path& profile, long tokens, const project::Layout& layout);
std::unique_ptr<model::Client> client_for(const Arguments& arguments, const project::Layout& layout);

}  // namespace lorimer::prompted
