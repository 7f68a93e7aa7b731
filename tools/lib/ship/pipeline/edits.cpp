#include "ship/pipeline/edits.h"

#include "base/json.h"
#include "prove/harness/edits.h"
#include "ship/ossfuzz/copyright.h"
#include "ship/ossfuzz/shared_helpers.h"

namespace lorimer::pipeline {
namespace {

std::vector<project::HarnessLayout> harness_folders(const project::Layout& layout) {
  std::vector<project::HarnessLayout> folders;
  std::error_code none_yet;
  for (const Path& root : fs::directory_iterator(layout.harnesses(), none_yet)) {
    if (fs::is_directory(root)) folders.push_back({root});
  }
  return folders;
}

/// Of two versions of the user's, the later counts and the other is set aside.
void reconcile(const project::Custody& custody, const ossfuzz::SharedHelpers& helpers, const Path& own,
               const Path& emitted) {
  if (!custody.is_users(emitted)) return;
  const std::string emitted_code = helpers.whole(emitted);
  const std::string own_code = fs::exists(own) ? helpers.renewed(own, emitted) : "";
  if (fs::exists(own) && own_code == emitted_code) {
    if (!custody.is_users(own)) custody.write(emitted, read_file(emitted));
    return;
  }
  const std::string own_as_emitted = ossfuzz::with_header(own, helpers.shared(own, own_code));
  if (custody.is_users(own) && fs::last_write_time(own) > fs::last_write_time(emitted)) {
    custody.set_aside(emitted);
    write_file(emitted, own_as_emitted);
  } else {
    if (!custody.wrote(emitted, own_as_emitted) && !custody.wrote(emitted, own_code)) custody.set_aside(own);
    write_file(own, emitted_code);
  }
}

void follow_header(const project::Custody& custody, const ossfuzz::SharedHelpers& helpers, const Path& own,
                   const Path& emitted) {
  if (!fs::exists(own)) return;
  const std::string code = helpers.renewed(own, emitted);
  if (code == read_file(own)) return;
  custody.set_aside(own);
  write_file(own, code);
}

void list_files(const project::Layout& layout, const std::vector<Path>& files, const Path& list) {
  if (files.empty() && !fs::exists(list)) return;
  Edits edits;
  for (const Path& file : files) {
    const std::string name = file.lexically_relative(layout.root());
    // An editor's or a repository's own files are kept, but change nothing.
    if (!has_text(name, "/.")) edits.files[name] = fingerprint(read_file(file));
  }
  Json document = edits;
  document["format"] = kFormat;
  write_if_changed(list, json_text(document) + "\n");
}

}  // namespace

void note_edits(const project::Layout& layout) {
  const project::Custody custody(layout);
  const ossfuzz::SharedHelpers helpers(layout);
  for (const project::HarnessLayout& folder : harness_folders(layout)) {
    const harness::Description named = {.id = folder.root.filename()};
    const Path emitted = harness::source_of(layout.oss_fuzz(), named.target_name());
    reconcile(custody, helpers, folder.source(), emitted);
    follow_header(custody, helpers, folder.source(), emitted);
    std::vector<Path> files = harness::added_seeds(layout, named.id);
    for (const Path& file : {folder.source(), folder.description(), folder.dictionary()}) {
      if (custody.is_users(file)) files.push_back(file);
    }
    list_files(layout, files, folder.edits());
  }
  list_files(layout, custody.users_files_below(layout.oss_fuzz()), layout.edits());
}

Strings noted_edits(const project::Layout& layout) {
  std::vector<Path> lists = {layout.edits()};
  for (const project::HarnessLayout& folder : harness_folders(layout)) lists.push_back(folder.edits());
  Strings names;
  for (const Path& list : lists) {
    for (const auto& [name, content] : fs::exists(list) ? load<Edits>(list).files : Edits().files)
      add_once(names, name);
  }
  std::ranges::sort(names);
  return names;
}

}  // namespace lorimer::pipeline
