#include "ship/ossfuzz/directory.h"

#include "base/json.h"
#include "base/template.h"
#include "prove/trial/trial.h"
#include "ship/ossfuzz/copyright.h"
#include "ship/ossfuzz/existing.h"
#include "ship/ossfuzz/image.h"
#include "ship/ossfuzz/seed_list.h"
#include "target/project/custody.h"
#include "target/project/origin.h"
#include "target/project/recipe.h"

namespace lorimer::ossfuzz {
namespace {

const Path kTemplates = "oss-fuzz-templates";

std::string quoted(const Strings& words) {
  Strings result;
  for (const std::string& word : words) result.push_back(shell_quote(word));
  return join(result, " ");
}

/// Quoted but for their stars, which the shell expands.
std::string quoted_patterns(const Strings& patterns) {
  return replace_all(quoted(patterns), "*", "'*'");
}

Strings joined(Strings first, const Strings& second) {
  append(first, second);
  return first;
}

/// For build.sh, which runs in the top folder of the sources.
Strings relative_client_flags(const project::Layout& layout, const project::Project& project) {
  const std::string tree = layout.tree(project::Variant::kAddress);
  Strings flags = project::client_flags(project, tree);
  for (std::string& flag : flags) flag = replace_all(flag, tree, ".");
  return flags;
}

/// The files that every directory has, and the values that both kinds of build.sh need.
Json write_common_files(const project::Layout& layout, const project::Recipe& recipe, const Path& directory) {
  const project::Project project = project::load_project(layout);
  Json values = image_values(project::load_origin(layout), recipe);
  values.update({{"cxx", project.is_cxx()},
                 {"language", name_of(project.language)},
                 {"build", trim(recipe.build)},
                 {"client_flags", quoted(relative_client_flags(layout, project))},
                 {"libraries", quoted(project.libraries)},
                 {"link_flags", quoted(project.link_flags)},
                 {"runtime_data", quoted(project.runtime_data)}});
  for (const char* name : {"project.yaml", "Dockerfile"})
    write_file(directory / name, render(kTemplates / name, values));
  fs::copy(resource(kTemplates / "compiler-wrapper"), directory / "compiler-wrapper");
  return values;
}

void write_build_script(const Path& directory, const char* name, const Json& values) {
  write_file(directory / "build.sh", render(kTemplates / name, values));
  fs::permissions(directory / "build.sh",
                  fs::perms::owner_exec | fs::perms::group_exec | fs::perms::others_exec,
                  fs::perm_options::add);
}

/// The text of a file in oss-fuzz/ if the user has edited it, and it will therefore stay.
std::string users_version(const project::Layout& layout, const Path& name) {
  const Path file = layout.oss_fuzz() / name;
  return project::Custody(layout).is_users(file) ? read_file(file) : "";
}

/// For a build.sh that does not read the list of seeds, such as the user's edit of the first release's.
void write_loose_files(const harness::Description& description, const Strings& seeds, const Path& directory) {
  const std::string target = description.target_name();
  for (const std::string& seed : seeds)
    write_file(directory / (target + "_seed_corpus") / fingerprint(seed), seed);
  std::string options;
  if (description.max_len > 0) options += fmt::format("max_len = {}\n", description.max_len);
  if (description.close_fd_mask > 0)
    options += fmt::format("close_fd_mask = {}\n", description.close_fd_mask);
  if (!options.empty()) write_file(directory / (target + ".options"), "[libfuzzer]\n" + options);
}

harness::Description write_harness(const project::HarnessLayout& harness, const Path& directory) {
  harness::Description description = harness::load_description(harness.description());
  const std::string target = description.target_name();
  write_file(directory / (target + description.extension()), read_file(harness.source()));
  if (fs::exists(harness.trial()))
    description.close_fd_mask = load<trial::Verdict>(harness.trial()).close_fd_mask;
  save(directory / (target + ".json"), description);
  if (fs::exists(harness.dictionary()) && fs::file_size(harness.dictionary()) > 0) {
    fs::copy_file(harness.dictionary(), directory / (target + ".dict"));
  }
  return description;
}

Scratch scratch_beside(const Path& directory) {
  return Scratch(directory.parent_path() / ("." + directory.filename().string() + ".part"));
}

}  // namespace

void write_directory(const project::Layout& layout, const std::vector<project::HarnessLayout>& harnesses,
                     const Path& directory, const Seeds& seeds) {
  const Scratch partial = scratch_beside(directory);
  const Json values = write_common_files(layout, project::load_recipe(layout.recipe()), partial.path());
  const std::string users_script = users_version(layout, "build.sh");
  const bool reads_list = users_script.empty() || has_text(users_script, kSeedScript);
  SeedList list;
  for (const project::HarnessLayout& harness : harnesses) {
    const harness::Description description = write_harness(harness, partial.path());
    const std::string target = description.target_name();
    const Strings inputs = seeds.of.contains(target) ? seeds.of.at(target) : Strings();
    if (!reads_list) {
      write_loose_files(description, inputs, partial.path());
      continue;
    }
    for (const std::string& seed : inputs)
      list[target].push_back(seeds.speller->spell(seed, description.trailer).line);
    std::ranges::sort(list[target]);
  }
  write_file(partial / kSeedList, text_of(list));
  fs::copy_file(resource(kTemplates / kSeedScript), partial / kSeedScript);
  write_build_script(partial.path(), "build.sh", values);
  const std::string scripts =
      read_file(partial / "build.sh") + users_script + users_version(layout, "compiler-wrapper/activate.sh");
  if (!has_text(scripts, "archive-objects")) fs::remove(partial / "compiler-wrapper" / "archive-objects.sh");
  add_headers(partial.path());
  partial.commit(directory);
}

bool write_baseline_directory(const project::Layout& layout, const Path& directory) {
  const project::Recipe recipe = project::load_recipe(layout.recipe());
  // A recipe of the dataset lists all that are fit to compare with.
  const bool is_listed =
      !recipe.baseline.harnesses.empty() || project::load_origin(layout).kind == project::SourceKind::kDebian;
  const project::Baseline baseline = is_listed ? recipe.baseline : baseline_found_in(layout);
  if (baseline.harnesses.empty()) return false;
  const Scratch partial = scratch_beside(directory);
  Json values = write_common_files(layout, recipe, partial.path());
  values["baseline_build"] = trim(baseline.build);
  for (const project::BaselineHarness& harness : baseline.harnesses) {
    const std::string& dictionary = harness.dictionary.empty() ? baseline.dictionary : harness.dictionary;
    values["targets"].push_back({{"name", harness.name},
                                 {"sources", quoted_patterns(joined(harness.sources, baseline.sources))},
                                 {"flags", quoted(joined(baseline.flags, harness.flags))},
                                 {"seeds", quoted_patterns(joined(harness.seeds, baseline.seeds))},
                                 {"dictionary", dictionary.empty() ? "" : shell_quote(dictionary)},
                                 {"options", quoted(harness.options)}});
  }
  write_build_script(partial.path(), "baseline.sh", values);
  partial.commit(directory);
  return true;
}

}  // namespace lorimer::ossfuzz
