// One run of `pipeline` on behalf of a measurement.
#pragma once

#include "base/text.h"
#include "target/project/layout.h"

namespace lorimer::field {

struct Job {
  Path workdir;
  std::string project;
  /// Both are empty for a dataset project.
  Path source;
  Path recipe;
  /// Withholds the tests, tools and examples, and the seeds that are cut from their text.
  bool without_clients = false;
  Path log;

  project::Layout layout() const { return project::Layout(workdir / project); }
};

struct Generation {
  /// Why there is no harness. Empty if there is.
  std::string failure;
  /// As in summary.json. Empty if the pipeline did not get that far.
  std::string outcome;
  double seconds = 0;
  double cpu_seconds = 0;
  long peak_kilobytes = 0;
  LORIMER_FIELDS(failure, outcome, seconds, cpu_seconds, peak_kilobytes)
};

Generation generate(const Job& job);

/// Only makes source/. Throws if it cannot.
void fetch_sources(const Job& job);

}  // namespace lorimer::field
