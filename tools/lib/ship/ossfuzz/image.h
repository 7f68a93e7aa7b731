// What the Dockerfile and project.yaml say: where the sources are, and what the image needs for them.
#pragma once

#include "base/json.h"
#include "target/project/origin.h"
#include "target/project/recipe.h"

namespace lorimer::ossfuzz {

/// Stands for the repository's address until the user fills that in.
inline constexpr std::string_view kUnknownRepository = "FILL-IN-THE-REPOSITORY";

/// The name in OSS-Fuzz's image of a Debian package.
std::string ubuntu_package(const std::string& name);

/// The tag or commit that the Dockerfile checks out. Empty if it follows the head.
std::string pinned_revision(const project::Origin& origin, const project::Recipe& recipe);

/// For the templates of those two files, quoted as each needs.
Json image_values(const project::Origin& origin, const project::Recipe& recipe);

}  // namespace lorimer::ossfuzz
