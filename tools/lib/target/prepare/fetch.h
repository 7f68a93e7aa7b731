#pragma once

#include "target/project/layout.h"

namespace lorimer::prepare {

struct FetchRequest {
  std::string project;
  /// A folder or a git address. Empty to go by the recipe.
  std::string source;
  /// Empty for the dataset's recipe or, with a `source`, for none.
  Path recipe;
  /// Take the head of the upstream repository, and let the Dockerfile follow it.
  bool upstream = false;
  /// Left out of the copy of a folder.
  Path workdir;
};

/// Writes source/, recipe.yaml and, last, origin.json, unless they already answer the request.
void fetch(const project::Layout& layout, const FetchRequest& request);

/// For tools that are run by hand: throws if the user's folder is no longer what the builds were made from.
void check_sources_unchanged(const project::Layout& layout);

}  // namespace lorimer::prepare
