#include "ship/ossfuzz/image.h"

#include "base/regex.h"
#include "base/yaml.h"
#include "target/prepare/git.h"
#include "target/prepare/mercurial.h"

namespace lorimer::ossfuzz {
namespace {

struct PackageNames {
  std::map<std::string, std::string> renamed;
  LORIMER_FIELDS(renamed)
};

/// A value for a Dockerfile's RUN line or, as JSON is YAML, for project.yaml. Nothing stays nothing.
std::string run_word(const std::string& text) {
  return text.empty() ? "" : shell_quote(replace_all(text, "\n", " "));
}
std::string yaml_text(const std::string& text) {
  return text.empty() ? "" : json_text(text);
}

}  // namespace

std::string ubuntu_package(const std::string& name) {
  static const auto names = load_yaml<PackageNames>(resource("configs/ubuntu-packages.yaml"));
  for (const auto& [pattern, replacement] : names.renamed) {
    if (std::smatch parts; std::regex_match(name, parts, regex_of(pattern))) return parts.format(replacement);
  }
  return name;
}

std::string pinned_revision(const project::Origin& origin, const project::Recipe& recipe) {
  // Format 1 has a revision even where the recipe asks for none.
  return recipe.upstream.release.empty() ? "" : origin.revision;
}

Json image_values(const project::Origin& origin, const project::Recipe& recipe) {
  const bool packaged = origin.kind == project::SourceKind::kDebian;
  const std::string repository = prepare::public_address(origin.repository);
  const std::string archive = packaged ? recipe.upstream.archive : "";
  const bool mercurial = archive.empty() && prepare::is_mercurial_address(repository);
  const std::string& homepage = recipe.upstream.homepage;
  Strings packages = {"make", "zip"};
  if (mercurial) packages.emplace_back("mercurial");
  for (const std::string& package : recipe.packages) add_once(packages, ubuntu_package(package));
  return {{"name", origin.project},
          {"version", origin.version},
          {"patched", packaged},
          {"homepage", yaml_text(homepage.empty() && repository.starts_with("http") ? repository : homepage)},
          {"main_repo", yaml_text(repository)},
          {"placeholder", kUnknownRepository},
          {"repository", repository.empty() ? std::string(kUnknownRepository) : run_word(repository)},
          {"revision", run_word(pinned_revision(origin, recipe))},
          {"archive", run_word(archive)},
          {"mercurial", mercurial},
          {"git", archive.empty() && !mercurial},
          {"workdir",
           run_word(origin.subfolder.empty() ? origin.project : origin.project + "/" + origin.subfolder)},
          {"packages", join(packages, " ")}};
}

}  // namespace lorimer::ossfuzz
