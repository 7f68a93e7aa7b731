#include "target/prepare/fetch.h"

#include "base/advice.h"
#include "target/prepare/debian.h"
#include "target/prepare/git.h"
#include "target/prepare/mercurial.h"
#include "target/prepare/recipe_text.h"
#include "target/prepare/unpacking.h"
#include "target/prepare/user_folder.h"
#include "target/project/custody.h"
#include "target/project/origin.h"

namespace lorimer::prepare {
namespace {

using project::Origin;
using project::SourceKind;

Path recipe_file(const FetchRequest& request) {
  if (!request.recipe.empty()) return request.recipe;
  return request.source.empty() ? project::dataset_recipe(request.project) : Path();
}

/// The origin's project, kind and location.
Origin choose_source(const FetchRequest& request, const project::Recipe& recipe) {
  const auto origin = [&](SourceKind kind, const std::string& location) {
    return Origin{.project = request.project, .kind = kind, .location = location};
  };
  if (!request.source.empty()) {
    if (is_git_address(request.source)) return origin(SourceKind::kGit, request.source);
    if (fs::is_directory(request.source)) return origin(SourceKind::kFolder, fs::canonical(request.source));
    if (fs::is_regular_file(request.source))
      return origin(SourceKind::kArchive, fs::canonical(request.source));
    throw Error("{}: no such folder, and not a git address", request.source);
  }
  if (!request.upstream && !recipe.debian.package.empty()) {
    return origin(SourceKind::kDebian, recipe.debian.package);
  }
  if (!recipe.upstream.repository.empty()) return origin(SourceKind::kGit, recipe.upstream.repository);
  throw Error("{}: the recipe names no {}; give SOURCE=folder-or-git-url", recipe_file(request).string(),
              request.upstream ? "upstream repository" : "Debian package and no upstream repository");
}

void take_package(const project::Recipe& recipe, const Path& destination, Origin& origin) {
  origin.version = unpack_debian_source(recipe.debian, destination);
  origin.repository = recipe.upstream.repository;
  origin.revision = recipe.upstream.release;
  if (!recipe.debian.version.empty() && origin.version != recipe.debian.version) {
    origin.notes.push_back(fmt::format("{} {} could not be had, so {} was taken", origin.location,
                                       recipe.debian.version, origin.version));
  }
}

std::string no_address(std::string_view cause) {
  return fmt::format(
      "{}: fill in the repository's address in the Dockerfile and project.yaml, or give upstream.repository "
      "in a recipe",
      cause);
}

void take_clone(const FetchRequest& request, const project::Recipe& recipe, const Path& destination,
                Origin& origin) {
  const bool head = request.upstream || !request.source.empty();
  origin.revision = head ? "" : recipe.upstream.release;
  origin.version = (is_mercurial_address(origin.location) ? clone_mercurial : clone)(
      origin.location, origin.revision, destination);
  origin.repository =
      public_address(fs::exists(origin.location) ? fs::canonical(origin.location).string() : origin.location);
  if (origin.repository.empty() && !request.source.empty())
    origin.repository = public_address(recipe.upstream.repository);
  origin.location = without_credentials(origin.location);
  origin.upstream = request.upstream;
  if (origin.repository.empty()) origin.notes.push_back(no_address("the repository has no public address"));
}

void take_folder(const UserFolder& folder, const project::Recipe& recipe, const Path& destination,
                 Origin& origin) {
  folder.copy_to(destination);
  const Checkout checkout =
      origin.kind == SourceKind::kFolder ? inspect_checkout(origin.location) : Checkout();
  const bool committed = !checkout.commit.empty();
  origin.version = committed ? checkout.commit + (checkout.modified ? "-modified" : "") : origin.files;
  origin.repository =
      public_address(recipe.upstream.repository.empty() ? checkout.remote : recipe.upstream.repository);
  origin.revision = recipe.upstream.release;
  origin.subfolder = checkout.subfolder;
  if (origin.repository.empty()) {
    origin.notes.push_back(no_address(checkout.remote.empty() ? "the folder has no git remote"
                                                              : "the folder's git remote is not public"));
  } else if (checkout.modified) {
    origin.notes.emplace_back("the folder has uncommitted changes, which the Dockerfile's clone will lack");
  }
}

std::string archive_id(const Path& archive) {
  return "files-" + file_id(archive);
}

/// The blank recipe as format 1 worded it. It is part of each stored request, and a new comment is no new
/// request.
std::string as_released(const std::string& blank) {
  return replace_all(blank, "the head of the source's own remote.",
                     "the source's own remote and commit are used.");
}

bool is_current(const project::Layout& layout, const std::string& request) {
  return fs::exists(layout.origin()) && fs::exists(layout.source()) && fs::exists(layout.recipe()) &&
         project::load_origin(layout).request == request;
}

}  // namespace

void fetch(const project::Layout& layout, const FetchRequest& request) {
  project::check_project_name(request.project);
  const Path file = recipe_file(request);
  const project::Recipe recipe = file.empty() ? project::Recipe() : project::load_recipe(file);
  const std::string text = file.empty() ? recipe_text(recipe) : read_file(file);
  Origin origin = choose_source(request, recipe);
  std::optional<UserFolder> folder;
  if (origin.kind == SourceKind::kFolder) folder.emplace(origin.location, layout.root(), request.workdir);
  // A folder is known by its files, so it may be moved.
  if (folder) origin.files = folder->content_id();
  if (origin.kind == SourceKind::kArchive) origin.files = archive_id(origin.location);
  origin.request = fingerprint(fmt::format("{}\n{}\n{}\n{}\n{}", request.project,
                                           origin.files.empty() ? origin.location : "", request.upstream,
                                           file.empty() ? as_released(text) : text, origin.files));
  if (is_current(layout, origin.request)) return;

  const Scratch scratch(layout.scratch("fetch"));
  const Path sources = scratch / "source";
  if (origin.kind == SourceKind::kArchive)
    folder.emplace(unpack(origin.location, scratch / "unpacked"), sources, Path());
  if (folder) {
    take_folder(*folder, recipe, sources, origin);
  } else if (origin.kind == SourceKind::kGit) {
    take_clone(request, recipe, sources, origin);
  } else {
    take_package(recipe, sources, origin);
  }
  fs::remove(layout.origin());
  fs::remove_all(layout.source());
  fs::rename(sources, layout.source());
  // An edit to the work folder's recipe outlives new sources, but not another recipe.
  const project::Custody custody(layout);
  if (!custody.is_users(layout.recipe()) || !custody.wrote(layout.recipe(), text))
    custody.replace(layout.recipe(), text);
  project::save_origin(layout, origin);
  for (const std::string& note : origin.notes) say("note: {}", note);
}

void check_sources_unchanged(const project::Layout& layout) {
  if (!fs::exists(layout.origin())) return;
  const Origin origin = project::load_origin(layout);
  // Format 1 has the fingerprint only as the version of a folder outside git.
  const std::string& built = origin.files.empty() ? origin.version : origin.files;
  if (!built.starts_with("files-") || !fs::exists(origin.location)) return;
  const std::string present =
      fs::is_directory(origin.location)
          ? UserFolder(origin.location, layout.root(), layout.root().parent_path()).content_id()
          : archive_id(origin.location);
  if (present == built) return;
  throw Error("{} has changed since it was built; run `{}` first", origin.location,
              typed_goal("replay", origin.project));
}

}  // namespace lorimer::prepare
