#include "ship/pipeline/schedule.h"

#include <set>

#include "base/json.h"
#include "base/letters.h"
#include "learn/graph/triplets.h"
#include "write/stages/parts.h"
#include "write/whole/whole.h"

namespace lorimer::pipeline {
namespace {

constexpr size_t kLongestId = 200;

struct Heading {
  std::string id;
  std::string deferred;
  LORIMER_FIELDS(id, deferred)
};

Path order_file(const project::Layout& layout) {
  return layout.harnesses() / "order.txt";
}

void write_ids(const project::Layout& layout, Strings ids) {
  for (const std::string& part : part_ids(layout)) {
    if (contains(ids, stages::whole_of(layout, part))) add_once(ids, part);
  }
  append(ids, whole::stored_ids(layout));
  write_file(order_file(layout), join(ids, "\n") + "\n");
}

/// An id becomes a folder, a target of Make and a fuzz target, and the file may have been edited by hand.
void check_id(const std::string& id, const Strings& earlier) {
  if (id.empty() || id.size() > kLongestId || id[0] == '-' || !is_plain(id, "-")) {
    throw Error("the id \"{}\" is not 1 to {} letters, digits, _ and -", id, kLongestId);
  }
  if (contains(earlier, id)) throw Error("the id \"{}\" stands twice", id);
}

}  // namespace

void write_schedule(const project::Layout& layout) {
  Json document = read_document(layout.triplets());
  Strings ids;
  std::vector<Json> triplets;
  try {
    if (!document["triplets"].is_array()) throw Error("expected a list under \"triplets\"");
    for (const Json& triplet : document["triplets"]) {
      const auto heading = triplet.get<Heading>();
      if (!heading.deferred.empty()) continue;
      check_id(heading.id, ids);
      ids.push_back(heading.id);
      triplets.push_back(triplet);
    }
  } catch (const Error& error) {
    throw Error("{}: {}", layout.triplets().string(), error.what());
  }

  for (Json& triplet : triplets) {
    triplet["format"] = kFormat;
    // It depends on the other triplets, and no harness is to be made again for that.
    triplet["new_reach"] = 0;
    write_if_changed(layout.harness(triplet["id"]).triplet(), json_text(triplet) + "\n");
  }

  write_ids(layout, ids);
}

void write_order(const project::Layout& layout) {
  Strings ids;
  for (const graph::Triplet& triplet : graph::load_triplets(layout.triplets()).triplets) {
    if (triplet.deferred.empty()) ids.push_back(triplet.id);
  }
  write_ids(layout, ids);
}

Strings scheduled_ids(const project::Layout& layout) {
  return split(read_file(order_file(layout)));
}

Strings part_ids(const project::Layout& layout) {
  Strings ids;
  std::error_code none_yet;
  for (const Path& root : fs::directory_iterator(layout.harnesses(), none_yet)) {
    if (fs::is_directory(root) && !stages::whole_of(layout, root.filename()).empty())
      ids.push_back(root.filename());
  }
  std::ranges::sort(ids);
  return ids;
}

bool hand_down_calls(const project::Layout& layout) {
  std::set<std::string> served;
  bool any = false;
  for (const std::string& id : scheduled_ids(layout)) {
    const project::HarnessLayout folder = layout.harness(id);
    const auto result = load_result(folder);
    if (!result || !result->proven) continue;
    graph::Triplet triplet = graph::load_triplet(folder.triplet());
    const size_t own = triplet.prf.size();
    for (const std::string& name : std::exchange(triplet.shared, {}))
      (result->edited || served.contains(name) ? triplet.shared : triplet.prf).push_back(name);
    served.insert(triplet.prf.begin(), triplet.prf.end());
    if (triplet.prf.size() == own) continue;
    Json stored = read_document(folder.triplet());
    stored.update({{"prf", triplet.prf}, {"shared", triplet.shared}});
    write_file(folder.triplet(), json_text(stored) + "\n");
    any = true;
  }
  return any;
}

std::optional<harness::Result> load_result(const project::HarnessLayout& folder) {
  if (!fs::exists(folder.result())) return std::nullopt;
  return load<harness::Result>(folder.result());
}

Path rollback_log(const project::HarnessLayout& folder) {
  return folder.root / "rollback.log";
}

std::optional<std::string> admit(const project::Layout& layout, const std::string& id, double budget) {
  const Strings ids = scheduled_ids(layout);
  double spent = 0;
  for (size_t place = 0; place < ids.size(); ++place) {
    if (ids[place] == id) return fmt::format("{}/{}", place + 1, ids.size());
    if (const auto result = load_result(layout.harness(ids[place]))) spent += result->cpu_seconds;
    if (spent >= budget && !fs::exists(layout.harness(id).edits()) && !whole::is_whole(layout.harness(id)) &&
        stages::whole_of(layout, id).empty())
      return std::nullopt;
  }
  throw Error("{}: \"{}\" is not scheduled", order_file(layout).string(), id);
}

}  // namespace lorimer::pipeline
