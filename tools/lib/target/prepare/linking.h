// What a project's archives need in order to link, found by linking them.
#pragma once

#include <set>

#include "target/prepare/units.h"
#include "target/project/recipe.h"

namespace lorimer::prepare {

/// An archive's global names, without those of the instrumentation.
struct Symbols {
  std::set<std::string> defined;
  std::set<std::string> needed;
  /// Of the defined, those that no other object may define as well.
  std::set<std::string> exclusive;
};

Symbols symbols_of(const Path& archive);

size_t count_common(const std::set<std::string>& first, const std::set<std::string>& second);

/// The system's shared libraries that define some of the names, as "libz", those with most first. A build
/// that makes only archives never says which it means.
Strings shared_providers(const std::set<std::string>& missing);

/// Adds to the recipe's libraries (from the build's `other_archives`), link flags and packages until a
/// program that holds all of the libraries links. Throws BuildFailure with the names that stay undefined.
void complete_link(const project::Layout& layout, const Strings& other_archives, project::Recipe& recipe);

/// Adds the packages whose headers the compiled files include. A build that makes the project's tools too
/// needs theirs.
void add_packages_of_headers(const project::Layout& layout, project::Recipe& recipe);

/// Adds the libraries that the build links from the package which holds that header.
void link_beside(const project::Layout& layout, const Path& header, project::Recipe& recipe);

}  // namespace lorimer::prepare
