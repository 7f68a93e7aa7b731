#include "measure/field/subjects.h"

#include "base/letters.h"
#include "target/prepare/debian.h"

namespace lorimer::field {
namespace {

std::vector<Path> folders_in(const Path& folder) {
  if (!fs::is_directory(folder)) throw UsageError("{}: there is no such folder", folder.string());
  std::vector<Path> folders;
  for (const auto& entry : fs::directory_iterator(fs::canonical(folder))) {
    if (entry.is_directory()) folders.push_back(entry.path());
  }
  std::ranges::sort(folders);
  return folders;
}

void unpack_plain(const Subject& subject, const Path& destination) {
  const std::string& package = subject.name;
  say("Unpacking {}", package);
  const Scratch scratch(destination.string() + ".part");
  const Path tree = scratch / "tree";
  prepare::unpack_debian_source({package}, tree);
  if (!subject.patched &&
      std::ranges::any_of(files_below(tree / "debian" / "patches"),
                          [](const Path& patch) { return needs_packaging(read_file(patch)); })) {
    fs::remove_all(tree);
    prepare::unpack_debian_source({package}, tree, {"--skip-patches"});
  }
  fs::remove_all(tree / "debian");
  fs::remove_all(tree / ".pc");
  fs::rename(tree, destination);
}

}  // namespace

std::string project_name(const std::string& name) {
  std::string legal = lower(name);
  std::ranges::replace_if(
      legal, [](char letter) { return !is_word_letter(letter); }, '-');
  return legal;
}

std::vector<Subject> subjects_in(const Path& references, const Strings& wanted) {
  Strings wanted_projects;
  std::ranges::transform(wanted, std::back_inserter(wanted_projects), project_name);
  std::vector<Subject> subjects;
  for (const Path& folder : folders_in(references)) {
    Subject subject = {.name = folder.filename(),
                       .project = project_name(folder.filename()),
                       .reference = fs::exists(folder / "build.sh") ? folder : folder / "oss-fuzz"};
    if (!fs::exists(subject.reference / "build.sh")) subject.reference.clear();
    if (fs::exists(folder / "deep")) subject.deep = trim(read_file(folder / "deep"));
    subject.patched = fs::exists(folder / "patched");
    if (subject.reference.empty() && subject.deep.empty()) continue;
    if (!wanted.empty() && !contains(wanted_projects, subject.project)) continue;
    project::check_project_name(subject.project);
    if (std::ranges::count(subjects, subject.project, &Subject::project) > 0)
      throw UsageError("{}: two folders give the project name {}", references.string(), subject.project);
    subjects.push_back(subject);
  }
  for (const std::string& name : wanted) {
    if (std::ranges::count(subjects, project_name(name), &Subject::project) == 0)
      throw UsageError("{}: there is no reference for {}", references.string(), name);
  }
  if (subjects.empty())
    throw UsageError("{}: no folder in it holds a build.sh or a file named deep", references.string());
  return subjects;
}

Path sources_of(const Subject& subject, const Path& sources, const Path& cache) {
  for (const Path& folder : sources.empty() ? std::vector<Path>() : folders_in(sources)) {
    if (project_name(folder.filename()) == subject.project) return folder;
  }
  if (subject.deep.empty() && contains(project::known_projects(), subject.project)) return {};
  if (!sources.empty()) throw Error("{}: there is no folder for {}", sources.string(), subject.name);
  Path unpacked = cache / subject.name;
  if (!fs::exists(unpacked)) unpack_plain(subject, unpacked);
  return unpacked;
}

bool needs_packaging(std::string_view patch) {
  return std::ranges::any_of(lines_of(patch), [](const std::string& line) {
    return line.starts_with("+") && !line.starts_with("+++") && has_text(line, "debian/");
  });
}

}  // namespace lorimer::field
