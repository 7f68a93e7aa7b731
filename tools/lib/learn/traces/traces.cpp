#include "learn/traces/traces.h"

#include "base/json.h"

namespace lorimer::traces {

Traces load_traces(const Path& file) {
  return fs::exists(file) ? load<Traces>(file) : Traces();
}

void save_traces(const Path& file, const Traces& traces) {
  save(file, traces);
}

}  // namespace lorimer::traces
