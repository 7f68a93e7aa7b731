// The benchmark's results for people. They name published bugs only, and hold no input.
#pragma once

#include "measure/benchmark/benchmark.h"

namespace lorimer::benchmark {

std::string markdown(const Results& results);

}  // namespace lorimer::benchmark
