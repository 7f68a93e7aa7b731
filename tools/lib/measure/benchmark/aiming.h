// The generated sets of one project: the general one, and those aimed at its faulty functions.
#pragma once

#include "measure/benchmark/benchmark.h"
#include "measure/benchmark/series.h"

namespace lorimer::benchmark {

struct AimedSets {
  /// The name of each function's set. Functions that lead to the same triplets share one, which may be the
  /// general set. A function at which nothing could be aimed is missing.
  std::map<std::string, std::string> by_function;
  /// The OSS-Fuzz directories of all but the general set, by their names.
  std::map<std::string, Path> folders;
};

/// Leaves the general set in the project's work folder. Once the batch has `started`, nothing is generated.
AimedSets generate_sets(const Subject& subject, const Setting& setting, const Series& series, bool started);

}  // namespace lorimer::benchmark
