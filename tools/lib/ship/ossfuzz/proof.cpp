#include "ship/ossfuzz/proof.h"

#include "base/file_lock.h"
#include "base/json.h"
#include "base/template.h"
#include "target/prepare/build.h"
#include "target/project/custody.h"
#include "target/project/recipe.h"

namespace lorimer::ossfuzz {
namespace {

BuildRequest request_for(const project::Layout& layout, const Path& directory) {
  return {.directory = directory,
          .project = project::load_project(layout).name,
          .source = layout.source(),
          .folder = layout.proof()};
}

/// As it stands in build.sh.
std::string own_build(const project::Layout& layout) {
  return render("oss-fuzz-templates/own-build.part",
                {{"build", trim(project::load_recipe(layout.recipe()).build)}});
}

bool has_edited_build(const project::Layout& layout) {
  const project::Custody custody(layout);
  return custody.is_users(layout.oss_fuzz() / "build.sh") ||
         !custody.users_files_below(layout.oss_fuzz() / "compiler-wrapper").empty();
}

void run_own_build(const project::Layout& layout) {
  // Objects hold the paths of their sources, so a folder that has moved is built again.
  const std::string made_of = layout.proof().string() + "\n" + own_build(layout);
  const Path stamp = layout.proof() / "begun";
  if (fs::exists(stamp) && fs::last_write_time(stamp) > fs::last_write_time(layout.project()) &&
      read_file(stamp) == made_of)
    return;
  const Scratch directory(layout.scratch("proof"));
  write_directory(layout, {}, directory.path());
  BuildRequest request = request_for(layout, directory.path());
  // A recipe that was given whole has been run as it stands, with the same wrapper and flags. One that was
  // worked out has only been run in pieces.
  const bool has_run = prepare::was_built_afresh(layout, project::load_recipe(layout.recipe()).build);
  if (has_run) request.source = layout.tree(project::Variant::kAddress);
  write_file(directory / "build.sh", has_run ? "" : own_build(layout));
  build(request);
  write_file(stamp, made_of);
}

Path lock_file(const project::Layout& layout) {
  return layout.proof().string() + ".lock";
}

}  // namespace

void begin_proof(const project::Layout& layout) {
  const FileLock lock(lock_file(layout));
  lock.take();
  if (!has_edited_build(layout)) run_own_build(layout);
}

std::vector<Target> finish_proof(const project::Layout& layout) {
  const FileLock lock(lock_file(layout));
  lock.take();
  const BuildRequest request = request_for(layout, layout.oss_fuzz());
  if (has_edited_build(layout)) return build(request);
  run_own_build(layout);
  return build_on(request, own_build(layout));
}

}  // namespace lorimer::ossfuzz
