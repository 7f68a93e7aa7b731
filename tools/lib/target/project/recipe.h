// recipe.yaml: where to get a project and how to build it. docs/recipes.md describes every key.
#pragma once

#include "target/project/project.h"

namespace lorimer::project {

struct DebianSource {
  std::string package;
  /// Preferred over the other revisions that the archive lists.
  std::string version;
  LORIMER_FIELDS(package, version)
};

struct Upstream {
  std::string homepage;
  std::string repository;
  /// The tag or commit that matches the Debian package.
  std::string release;
  /// The address of that release as a tar file, for a project whose git tree cannot be built as it is.
  std::string archive;
  LORIMER_FIELDS(homepage, repository, release, archive)
};

/// A harness that ships with the project. Paths are relative to the built tree and may hold wildcards.
struct BaselineHarness {
  std::string name;
  Strings sources;
  Strings flags;
  /// Files or folders.
  Strings seeds;
  std::string dictionary;
  /// For libFuzzer, as key=value.
  Strings options;
  LORIMER_FIELDS(name, sources, flags, seeds, dictionary, options)
};

/// The maintainers' harnesses. What stands here is added to each one's own.
struct Baseline {
  /// Shell commands that run after the project's build.
  std::string build;
  Strings sources;
  Strings flags;
  Strings seeds;
  std::string dictionary;
  std::vector<BaselineHarness> harnesses;
  LORIMER_FIELDS(build, sources, flags, seeds, dictionary, harnesses)
};

/// `prepare` works out `build`, `libraries` and `headers` where they are empty. The fields that Project
/// also has mean the same there.
struct Recipe {
  DebianSource debian;
  Upstream upstream;
  /// What apt must have installed for the build.
  Strings packages;
  /// Commands for bash, run in the top folder of the sources.
  std::string build;
  Strings libraries;
  Strings link_flags;
  bool application = false;
  Strings headers;
  Strings include_dirs;
  Strings defines;
  /// "c" or "c++". Empty to have it worked out.
  std::string language;
  std::string standard;
  Strings runtime_data;
  Baseline baseline;
  Hints hints;
  LORIMER_FIELDS(debian, upstream, packages, build, libraries, link_flags, application, headers, include_dirs,
                 defines, language, standard, runtime_data, baseline, hints)
};

Recipe load_recipe(const Path& file);

/// The projects of the dataset, sorted.
Strings known_projects();

/// The recipe of a dataset project. For any other name the error lists the known ones.
Path dataset_recipe(const std::string& name);

/// Refuses a name that OSS-Fuzz would, which also keeps it harmless in paths, scripts and pages.
void check_project_name(const std::string& name);

}  // namespace lorimer::project
