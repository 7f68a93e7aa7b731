// The libraries of a field: each one's reference directory, and where its sources come from.
#pragma once

#include "base/files.h"
#include "base/text.h"

namespace lorimer::field {

struct Subject {
  /// Its folder among the references, which may be a Debian source package's name.
  std::string name;
  /// The same as a legal project name.
  std::string project;
  /// An OSS-Fuzz project directory. Empty if the folder only names `deep`.
  Path reference;
  /// A function that only a harness on the main job enters. Empty if the reference names none.
  std::string deep;
  /// The package keeps all its patches, though one refers to the packaging.
  bool patched = false;
};

std::string project_name(const std::string& name);

/// The folders that hold a build.sh, an oss-fuzz/build.sh or `deep`; only those `wanted`, if any are.
std::vector<Subject> subjects_in(const Path& references, const Strings& wanted);

/// Its folder in `sources` if that is given, else its Debian package, unpacked once below `cache`. Empty for
/// a dataset project with no folder and no `deep`, which is fetched by its recipe.
Path sources_of(const Subject& subject, const Path& sources, const Path& cache);

/// Whether a patch makes the sources refer to debian/, so that they do not build without that folder.
bool needs_packaging(std::string_view patch);

}  // namespace lorimer::field
