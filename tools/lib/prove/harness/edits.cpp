#include "prove/harness/edits.h"

#include "base/json.h"

namespace lorimer::harness {

bool is_edited(const project::Custody& custody, const project::HarnessLayout& folder) {
  return fs::exists(folder.source()) &&
         (custody.is_users(folder.source()) || custody.is_users(folder.description()));
}

std::vector<Path> added_seeds(const project::Layout& layout, const std::string& id) {
  const project::Custody custody(layout);
  std::vector<Path> files = custody.users_files_below(layout.harness(id).seeds());
  append(files, custody.users_files_below(layout.oss_fuzz() /
                                          (Description{.id = id}.target_name() + "_seed_corpus")));
  return files;
}

std::string text_of(const Description& description) {
  Json document = description;
  document["format"] = kFormat;
  return json_text(document) + "\n";
}

}  // namespace lorimer::harness
