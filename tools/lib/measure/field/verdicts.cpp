#include "measure/field/verdicts.h"

#include "prove/triage/triage.h"

namespace lorimer::field {
namespace {

/// Undoes what triage teaches the harnesses, or the next generation would profit from its own measurement.
class Untaught {
 public:
  explicit Untaught(const project::Layout& layout) {
    for (const auto& entry : fs::directory_iterator(layout.harnesses())) {
      if (!entry.is_directory()) continue;
      Before& before = before_.emplace_back(Before{{entry.path()}, entry.last_write_time()});
      if (!fs::exists(before.folder.lessons())) continue;
      before.lessons = read_file(before.folder.lessons());
      before.lessons_time = fs::last_write_time(before.folder.lessons());
    }
  }

  void restore() const {
    for (const Before& before : before_) {
      if (before.lessons.empty()) {
        fs::remove(before.folder.lessons());
      } else {
        write_file(before.folder.lessons(), before.lessons);
        fs::last_write_time(before.folder.lessons(), before.lessons_time);
      }
      fs::last_write_time(before.folder.root, before.folder_time);
    }
  }

 private:
  struct Before {
    project::HarnessLayout folder;
    fs::file_time_type folder_time;
    std::string lessons;
    fs::file_time_type lessons_time;
  };

  std::vector<Before> before_;
};

}  // namespace

std::map<std::string, int> verdicts_on(const Contender& generated, const Side& side,
                                       const project::Layout& layout) {
  const Path file = generated.folder / "findings.json";
  if (side.crashing_inputs == 0) return {};
  if (!fs::exists(file)) {
    say("{}: looking at crashes", generated.project);
    std::vector<triage::Case> cases;
    for (const std::string& target : side.targets)
      cases.push_back({harness::source_of(generated.directory, target), failing_inputs(generated, target)});
    const Untaught untaught(layout);
    try {
      triage::examine(layout, cases, file);
    } catch (...) {
      untaught.restore();
      throw;
    }
    untaught.restore();
  }
  std::map<std::string, int> counts;
  for (const triage::Finding& finding : triage::load_findings(file).findings)
    ++counts[name_of(finding.verdict)];
  return counts;
}

}  // namespace lorimer::field
