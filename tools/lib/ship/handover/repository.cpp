#include "ship/handover/repository.h"

#include "base/copy.h"
#include "base/process.h"
#include "base/template.h"
#include "base/yaml.h"
#include "ship/handover/excerpt.h"
#include "ship/handover/regressions.h"
#include "ship/handover/test_hook.h"
#include "ship/ossfuzz/copyright.h"
#include "ship/ossfuzz/image.h"
#include "ship/ossfuzz/seed_list.h"

namespace lorimer::handover {
namespace {

const Path kTemplates = "oss-fuzz-templates/repository";
const Path kLite = ".clusterfuzzlite";
const Path kWorkflow = ".github/workflows/clusterfuzzlite.yml";

/// The repository as it is now.
class Repository {
 public:
  Repository(const project::Layout& layout, const project::Origin& origin)
      : sources_(layout.source()), subfolder_(origin.subfolder), top_(origin.location) {
    for (Path rest = subfolder_; !rest.empty(); rest = rest.parent_path()) top_ = top_.parent_path();
    if (subfolder_.empty()) top_ = sources_;
  }

  /// Where a file is to be read, given its name below the top.
  Path place_of(const Path& name) const {
    const Path inside = name.lexically_relative(subfolder_);
    return subfolder_.empty() || *inside.begin() == ".." ? top_ / name : sources_ / inside;
  }

 private:
  Path sources_;
  Path subfolder_;
  Path top_;
};

/// A fuzz/ that the project had before is left alone. One that came from an earlier patch is brought up to
/// date.
std::string folder_for(const Path& sources) {
  const bool is_free = !fs::exists(sources / "fuzz") || fs::exists(sources / "fuzz" / ossfuzz::kSeedScript);
  return is_free ? "fuzz" : "fuzz/lorimer";
}

/// Those that `check` has passed, of the ones that ClusterFuzzLite runs.
Strings working_sanitizers(const project::Layout& layout) {
  Strings names;
  const YAML::Node settings = yaml::parse(layout.oss_fuzz() / "project.yaml");
  for (const YAML::Node& item : settings["sanitizers"]) {
    if (contains(split("address undefined memory"), item.Scalar())) names.push_back(item.Scalar());
  }
  return names.empty() ? Strings{"address"} : names;
}

void write_lite(const Json& values, const Path& tree) {
  for (const char* name : {"Dockerfile", "build.sh", "project.yaml"})
    write_file(tree / kLite / name, render(kTemplates / name, values));
  write_file(tree / kWorkflow, render(kTemplates / "workflow.yml", values));
}

/// The `changed` files are the project's own; the others are those below `tree`.
std::string patch_for(const Repository& repository, const Path& tree,
                      const std::map<Path, std::string>& changed) {
  const Scratch copy;
  const auto git = [&](const std::string& arguments) {
    return run_checked({.arguments = split("git " + arguments),
                        .folder = copy.path(),
                        .environment = {{"HOME", copy.path()}, {"GIT_CONFIG_NOSYSTEM", "1"}}})
        .out;
  };
  std::vector<Path> names;
  for (const Path& file : files_below(tree)) names.push_back(file.lexically_relative(tree));
  for (const auto& [name, text] : changed) names.push_back(name);
  for (const Path& name : names) {
    if (!fs::is_regular_file(repository.place_of(name))) continue;
    fs::create_directories((copy / name).parent_path());
    fs::copy_file(repository.place_of(name), copy / name);
  }
  git("init --quiet");
  git("add --all --force");
  copy_folder(tree, copy.path());
  for (const auto& [name, text] : changed) {
    write_file(copy / name, text);
    fs::permissions(copy / name, fs::status(repository.place_of(name)).permissions());
  }
  git("add --intent-to-add --force .");
  return git("diff --binary --no-renames");
}

}  // namespace

Json write_for_repository(const project::Layout& layout, const RepositoryOffer& offer, Strings& notes) {
  const project::Origin origin = project::load_origin(layout);
  const project::Recipe recipe = project::load_recipe(layout.recipe());
  const Repository repository(layout, origin);
  const std::string name = folder_for(layout.source());
  const Path folder = offer.tree / origin.subfolder / name;
  Json values = ossfuzz::image_values(origin, recipe);
  values.update({{"folder", name}, {"sanitizers", join(working_sanitizers(layout), ", ")}});

  copy_excerpt(layout, offer.targets, folder);
  for (const char* file : {"Dockerfile", "project.yaml"}) fs::remove(folder / file);
  write_file(folder / "README.md", render(kTemplates / "README.md", values));
  const int regressions = add_regressions(layout, folder, notes);
  const bool has_lite = fs::exists(repository.place_of(kLite)) || fs::exists(repository.place_of(kWorkflow));
  if (!has_lite) write_lite(values, offer.tree);
  if (has_lite && !fs::exists(layout.source() / name)) {
    notes.push_back(fmt::format(
        "the repository's own ClusterFuzzLite stays as it is; to run these targets too, its build.sh needs "
        "`SRC=$PWD/{0} bash -eu {0}/build.sh`",
        name));
  }
  ossfuzz::add_headers(offer.tree, offer.holder);
  if (regressions > 0) try_regressions(layout, folder, notes);

  const std::optional<TestHook> hook = test_hook(layout.source(), recipe.build, name);
  std::map<Path, std::string> changed;
  if (hook) {
    changed[Path(origin.subfolder) / hook->file] = hook->text;
  } else {
    notes.push_back(fmt::format("no goal for tests was found, so have yours run `bash {}/replay.sh`", name));
  }
  write_file(offer.patch, patch_for(repository, offer.tree, changed));
  return {{"folder", name},
          {"regressions", regressions},
          {"lite", !has_lite},
          {"sanitizers", values["sanitizers"]},
          {"hook", hook ? hook->file.string() : ""}};
}

}  // namespace lorimer::handover
