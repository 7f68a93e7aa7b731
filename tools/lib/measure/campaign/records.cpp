#include "measure/campaign/records.h"

#include "base/json.h"

namespace lorimer::campaign {

template <class T>
T read(const Path& file) {
  return load<T>(file);
}

template <class T>
void write(const Path& file, const T& record) {
  save(file, record);
}

#define LORIMER_STORED(T)       \
  template T read(const Path&); \
  template void write(const Path&, const T&)

LORIMER_STORED(Batch);
LORIMER_STORED(Frozen);
LORIMER_STORED(Built);
LORIMER_STORED(Launch);
LORIMER_STORED(Machine);
LORIMER_STORED(Trial);
LORIMER_STORED(coverage::Coverage);
LORIMER_STORED(harness::Description);

void add_crashes(std::vector<CrashGroup>& groups, const std::vector<CrashGroup>& more) {
  for (const CrashGroup& group : more) {
    const auto known = std::find_if(groups.begin(), groups.end(), [&](const CrashGroup& other) {
      return other.target == group.target && other.kind == group.kind && other.function == group.function;
    });
    if (known == groups.end()) {
      groups.push_back(group);
    } else {
      known->inputs += group.inputs;
    }
  }
}

Strings differences(const Experiment& stored, const Experiment& asked) {
  const Json before = stored;
  const Json now = asked;
  Strings lines;
  for (const auto& [key, value] : before.items()) {
    if (value == now.at(key)) continue;
    lines.push_back(
        fmt::format("  {} was {}, and is now {}", key, json_text(value, -1), json_text(now.at(key), -1)));
  }
  return lines;
}

}  // namespace lorimer::campaign
