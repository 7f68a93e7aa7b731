#include "target/prepare/companions.h"

#include "target/prepare/c_text.h"
#include "target/prepare/file_kinds.h"
#include "target/prepare/headers.h"
#include "target/prepare/linking.h"

namespace lorimer::prepare {
namespace {

Strings included_by_clients(const Survey& survey) {
  Strings names;
  for (const Path& file : survey.files) {
    if (!is_source(file, true) || !(names_client(file) || contains(survey.mains, file))) continue;
    for (const std::string& name : included_names(survey.text(file))) add_once(names, name);
  }
  return names;
}

}  // namespace

void add_companions(const project::Layout& layout, const Survey& survey, project::Recipe& recipe) {
  for (const Path folder : Strings(recipe.include_dirs)) {
    if (recipe.language != "c++" || !folder.is_absolute()) continue;
    for (const std::string& name : included_by_clients(survey)) {
      if (!fs::is_regular_file(folder / name)) continue;
      project::Recipe next = recipe;
      next.headers.push_back(name);
      if (!try_headers(layout, next).errors.empty()) continue;
      link_beside(layout, folder / name, next);
      recipe = next;
    }
  }
}

}  // namespace lorimer::prepare
