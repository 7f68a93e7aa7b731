#include "learn/traces/traces.h"

#include "base/json.h"

namespace lorimer::traces {

Traces load_traces(const Path& file) {
  return fs::exists(file) ? load<Traces>(file) : Traces();
}

void save_traces(const Path& file, const Traces& traces) {
  // On one line: indented, its deep values would take three times the room.
  Json document = traces;
  document["format"] = kFormat;
  write_output(file, json_text(document, -1) + "\n");
}

}  // namespace lorimer::traces
