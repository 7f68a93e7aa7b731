#include "learn/probe/knowledge.h"

#include "base/file_lock.h"
#include "base/json.h"
#include "base/process.h"

namespace lorimer::probe {
namespace {

/// What it writes keeps the time of the facts, so that Make redoes no harness for it.
void catch_up(const project::Layout& layout) {
  const auto written = fs::last_write_time(layout.facts());
  const auto step = [&](const std::string& tool, Strings arguments, const Path& output) {
    const auto time = fs::exists(output) ? std::max(written, fs::last_write_time(output)) : written;
    arguments.insert(arguments.begin(), tool_path(tool));
    run_checked({.arguments = arguments, .inherit_environment = true});
    fs::last_write_time(output, time);
  };
  if (!read_document(layout.facts()).contains("families"))
    step("facts", {layout.project(), "-o", layout.facts()}, layout.facts());
  step("record", {layout.facts(), "-o", layout.traces()}, layout.traces());
  step("seeds", {layout.project()}, layout.seed_pool() / "index.json");
  step("probe", {layout.facts(), "-o", layout.contracts()}, layout.contracts());
}

}  // namespace

const Way* Knowledge::way(const std::string& function) const {
  const auto found = std::ranges::find(ways, function, &Way::function);
  return found == ways.end() ? nullptr : &*found;
}

const project::Layout& caught_up(const project::Layout& layout) {
  const auto is_stale = [&] {
    return !fs::exists(layout.contracts()) ||
           fs::last_write_time(layout.contracts()) < fs::last_write_time(layout.facts());
  };
  if (is_stale()) {
    const FileLock lock(layout.root() / ".contracts.lock");
    lock.take();
    if (is_stale()) catch_up(layout);
  }
  return layout;
}

Knowledge load_knowledge(const project::Layout& layout) {
  return load<Knowledge>(layout.contracts());
}

void save_knowledge(const Path& file, const Knowledge& knowledge) {
  save(file, knowledge);
}

}  // namespace lorimer::probe
