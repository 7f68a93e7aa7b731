#include "ship/ossfuzz/directory.h"

#include "base/json.h"
#include "base/template.h"
#include "ship/ossfuzz/existing.h"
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

/// A value for a Dockerfile's RUN line or, as JSON is YAML, for project.yaml. Nothing stays nothing.
std::string run_word(const std::string& text) {
  return text.empty() ? "" : shell_quote(replace_all(text, "\n", " "));
}
std::string yaml_text(const std::string& text) {
  return text.empty() ? "" : json_text(text);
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
  const project::Origin origin = project::load_origin(layout);
  const bool packaged = origin.kind == project::SourceKind::kDebian;
  const std::string& homepage = recipe.upstream.homepage;
  Json values = {
      {"name", project.name},
      {"version", project.version},
      {"patched", packaged},
      {"homepage",
       yaml_text(homepage.empty() && origin.repository.starts_with("http") ? origin.repository : homepage)},
      {"main_repo", yaml_text(origin.repository)},
      {"placeholder", kUnknownRepository},
      {"repository",
       origin.repository.empty() ? std::string(kUnknownRepository) : run_word(origin.repository)},
      {"revision", run_word(origin.revision)},
      {"archive", packaged ? run_word(recipe.upstream.archive) : ""},
      {"workdir", run_word(origin.subfolder.empty() ? project.name : project.name + "/" + origin.subfolder)},
      {"packages", join(joined({"make", "zip"}, recipe.packages), " ")},
      {"build", trim(recipe.build)},
      {"client_flags", quoted(relative_client_flags(layout, project))},
      {"libraries", quoted(project.libraries)},
      {"link_flags", quoted(project.link_flags)},
      {"runtime_data", quoted(project.runtime_data)}};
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

/// OSS-Fuzz wants its licence in every C file.
void add_licence(std::string& code, harness::Description& description) {
  if (has_text(code, "www.apache.org/licenses/LICENSE-2.0")) return;
  const std::string header = replace_all(read_file(resource(kTemplates / "licence.txt")), "#", "//") + "\n";
  code.insert(0, header);
  for (harness::Call& call : description.calls) call.line += std::count(header.begin(), header.end(), '\n');
}

void write_harness(const project::HarnessLayout& harness, const Path& directory) {
  harness::Description description = harness::load_description(harness.description());
  const std::string target = description.target_name();
  std::string code = read_file(harness.source());
  add_licence(code, description);
  write_file(directory / (target + ".c"), code);
  save(directory / (target + ".json"), description);
  for (const Path& file : files_below(harness.seeds())) {
    const std::string seed = read_file(file);
    write_file(directory / (target + "_seed_corpus") / fingerprint(seed), seed);
  }
  if (fs::exists(harness.dictionary()) && fs::file_size(harness.dictionary()) > 0) {
    fs::copy_file(harness.dictionary(), directory / (target + ".dict"));
  }
  if (description.max_len > 0) {
    write_file(directory / (target + ".options"),
               fmt::format("[libfuzzer]\nmax_len = {}\n", description.max_len));
  }
}

Scratch scratch_beside(const Path& directory) {
  return Scratch(directory.parent_path() / ("." + directory.filename().string() + ".part"));
}

}  // namespace

void write_directory(const project::Layout& layout, const std::vector<project::HarnessLayout>& harnesses,
                     const Path& directory) {
  const Scratch partial = scratch_beside(directory);
  const Json values = write_common_files(layout, project::load_recipe(layout.recipe()), partial.path());
  for (const project::HarnessLayout& harness : harnesses) write_harness(harness, partial.path());
  write_build_script(partial.path(), "build.sh", values);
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
                                 {"dictionary", run_word(dictionary)},
                                 {"options", quoted(harness.options)}});
  }
  write_build_script(partial.path(), "baseline.sh", values);
  partial.commit(directory);
  return true;
}

}  // namespace lorimer::ossfuzz
