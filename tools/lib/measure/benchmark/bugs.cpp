#include "measure/benchmark/bugs.h"

#include "base/yaml.h"
#include "target/project/recipe.h"

namespace lorimer::benchmark {
namespace {

struct List {
  std::map<std::string, Subject> projects;
  std::vector<Bug> bugs;
  LORIMER_FIELDS(projects, bugs)
};

}  // namespace

std::vector<Subject> load_subjects(const Path& file, const Strings& wanted) {
  List list = load_yaml<List>(file);
  for (const Bug& bug : list.bugs) {
    if (bug.patch.empty() || bug.function.empty())
      throw Error("{}: a bug of \"{}\" lacks its patch or its function", file.string(), bug.project);
    project::check_project_name(bug.project);
    list.projects[bug.project].bugs.push_back(bug);
  }
  for (const std::string& name : wanted) {
    if (list.projects[name].bugs.empty()) throw Error("{}: lists no bug of \"{}\"", file.string(), name);
  }
  std::vector<Subject> subjects;
  for (auto& [name, subject] : list.projects) {
    if (subject.bugs.empty() || (!wanted.empty() && !contains(wanted, name))) continue;
    subject.name = name;
    if (!subject.source.empty()) subject.source = fs::absolute(file).parent_path() / subject.source;
    subjects.push_back(subject);
  }
  return subjects;
}

}  // namespace lorimer::benchmark
