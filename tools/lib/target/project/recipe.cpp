#include "target/project/recipe.h"

#include "base/yaml.h"

namespace lorimer::project {
namespace {

bool made_of(std::string_view text, std::string_view punctuation) {
  return !text.empty() && text.front() != '-' && std::all_of(text.begin(), text.end(), [&](char letter) {
    return (letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9') ||
           contains(punctuation, letter);
  });
}

void check_package(const Path& file, const std::string& name) {
  if (!made_of(name, "+-.")) throw Error("{}: \"{}\" is not the name of a package", file.string(), name);
}

void check_inside(const Path& file, std::string_view key, const Strings& paths) {
  for (const Path path : paths) {
    if (path.empty() || path.is_absolute() || *path.lexically_normal().begin() == "..") {
      throw Error("{}: {}: \"{}\" must lie inside the sources, and be given relative to them", file.string(),
                  key, path.string());
    }
  }
}

void check_hints(const Path& file, const Hints& hints) {
  for (const auto& [function, roles] : hints.roles) {
    for (const std::string& role : roles) {
      if (contains(Strings{"ISF", "PRF", "HPF"}, role)) continue;
      throw Error("{}: roles: {}: \"{}\" is not one of: ISF, PRF, HPF", file.string(), function, role);
    }
  }
  for (const auto& [subject, ownership] : hints.ownership) {
    const Strings known = {has_text(subject, ".") ? "consumed" : "owned", "borrowed"};
    if (contains(known, ownership)) continue;
    throw Error("{}: ownership: {}: \"{}\" is not one of: {}", file.string(), subject, ownership,
                join(known, ", "));
  }
}

}  // namespace

Recipe load_recipe(const Path& file) {
  auto recipe = load_yaml<Recipe>(file);
  if (!recipe.debian.package.empty()) check_package(file, recipe.debian.package);
  for (const std::string& package : recipe.packages) check_package(file, package);
  check_inside(file, "libraries", recipe.libraries);
  Strings own_folders = recipe.include_dirs;
  std::erase_if(own_folders, [](const Path& folder) { return folder.is_absolute(); });
  check_inside(file, "include_dirs", own_folders);
  check_inside(file, "runtime_data", recipe.runtime_data);
  for (const BaselineHarness& harness : recipe.baseline.harnesses) {
    if (made_of(lower(harness.name), "_-")) continue;
    throw Error("{}: baseline: \"{}\" cannot name a fuzz target", file.string(), harness.name);
  }
  if (!contains(Strings{"", "c", "c++"}, recipe.language))
    throw Error("{}: language: \"{}\" is not one of: c, c++", file.string(), recipe.language);
  if (!recipe.standard.empty() && (!has_text(recipe.standard, "++") || !made_of(recipe.standard, "+")))
    throw Error("{}: standard: \"{}\" is no C++ standard, such as c++17", file.string(), recipe.standard);
  check_hints(file, recipe.hints);
  return recipe;
}

Strings known_projects() {
  Strings names;
  for (const auto& entry : fs::directory_iterator(resource("datasets"))) {
    if (entry.path().extension() == ".yaml") names.push_back(entry.path().stem());
  }
  std::sort(names.begin(), names.end());
  return names;
}

Path dataset_recipe(const std::string& name) {
  const Strings known = known_projects();
  if (!contains(known, name)) {
    throw Error("unknown project \"{}\". Give SOURCE=folder-or-git-url for your own, or take one of:\n  {}",
                name, join(known, " "));
  }
  return resource("datasets") / (name + ".yaml");
}

void check_project_name(const std::string& name) {
  constexpr size_t kLongest = 64;
  if (made_of(name, "_-") && name.size() <= kLongest) return;
  throw UsageError("\"{}\" cannot name a project: use up to {} lower-case letters, digits, _ and -", name,
                   kLongest);
}

}  // namespace lorimer::project
