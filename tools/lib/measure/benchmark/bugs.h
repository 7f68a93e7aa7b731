// The list of known bugs: each is a patch in a project's series.
#pragma once

#include "base/files.h"
#include "base/record.h"
#include "base/text.h"

namespace lorimer::benchmark {

struct Bug {
  std::string project;
  /// As the series names it.
  std::string patch;
  /// Where the fault lies.
  std::string function;
  LORIMER_FIELDS(project, patch, function)
};

/// A project with its bugs.
struct Subject {
  std::string name;
  /// An unpatched tree with debian/patches/series. Empty for a project of the dataset.
  std::string source;
  /// Those that only mend the build, and so are applied from the start.
  Strings build_patches;
  std::vector<Bug> bugs;
  LORIMER_FIELDS(source, build_patches)
};

/// All of the file's, or those that are `wanted`.
std::vector<Subject> load_subjects(const Path& file, const Strings& wanted);

}  // namespace lorimer::benchmark
