#include "write/author/provenance.h"

#include "base/json.h"
#include "prove/trial/trial.h"
#include "target/project/project.h"
#include "write/stages/parts.h"

namespace lorimer::author {
namespace {

std::string content_if_any(const Path& file) {
  return fs::exists(file) ? read_file(file) : "";
}

}  // namespace

Provenance provenance_of(const Commission& commission) {
  const project::HarnessLayout home = home_of(commission);
  const auto layout = project::Layout::around(home.triplet());
  Json terms = {commission.seed,
                commission.effort,
                commission.attempts,
                commission.strategy,
                content_if_any(commission.model),
                content_if_any(home.lessons()),
                project::load_project(layout).hints};
  if (const std::string id = home.root.filename(); !stages::whole_of(layout, id).empty())
    terms.push_back(read_file(stages::inheritance_of(layout, id)));
  Strings made;
  for (const Path& file : files_below(trial::made_in(home))) made.push_back(file.filename());
  return {.terms = fingerprint(json_text(terms)),
          .sources = fingerprint(content_if_any(layout.origin()) + content_if_any(layout.recipe())),
          .edits = fingerprint(content_if_any(home.edits())),
          .made = made,
          .functions = graph::load_triplet(home.triplet()).functions()};
}

std::optional<Provenance> stored_provenance(const project::HarnessLayout& home) {
  if (!fs::exists(home.provenance())) return std::nullopt;
  return load<Provenance>(home.provenance());
}

Strings new_functions(const Provenance& earlier, const Provenance& now) {
  Strings names = now.functions;
  std::erase_if(names, [&](const std::string& name) { return contains(earlier.functions, name); });
  return names;
}

}  // namespace lorimer::author
