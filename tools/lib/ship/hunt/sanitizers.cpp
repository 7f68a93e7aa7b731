#include "ship/hunt/sanitizers.h"

#include "base/json.h"
#include "base/own_tmp.h"
#include "prove/trial/detours.h"
#include "prove/trial/inputs.h"
#include "ship/fuzzing/fuzzer.h"
#include "ship/hunt/builds.h"
#include "ship/hunt/complaint.h"

namespace lorimer::hunt {
namespace {

using ossfuzz::Sanitizer;
using triage::Finding;

std::optional<Complaint> complaint_on(const ossfuzz::Target& target, const std::string& project,
                                      const std::string& input) {
  const Scratch home;
  write_file(home / "input", input);
  Command command = fuzzing::libfuzzer_command(target.executable, {home / "input"});
  command.environment = {
      {"UBSAN_OPTIONS", "print_stacktrace=1:report_error_type=1:silence_unsigned_overflow=1"}};
  const Outcome outcome = run(sandboxed_with_own_tmp(command, {home.path()}));
  return outcome.ok() ? std::nullopt : read_complaint(outcome.err, sources_of(target, project));
}

void describe(Finding& finding, const Complaint& complaint, const std::string& version) {
  finding.fault = complaint.name();
  finding.kind = complaint.kind;
  finding.function = complaint.function;
  finding.frames = complaint.frames;
  finding.trace = complaint.trace;
  finding.version = version;
}

class Judge {
 public:
  Judge(const project::Layout& layout, Sanitizer sanitizer, const ossfuzz::Target& target)
      : layout_(layout),
        project_(project::load_project(layout)),
        sanitizer_(sanitizer),
        target_(target),
        description_(harness::load_description(layout.oss_fuzz() / (target.name + ".json"))),
        format_(description_) {}

  std::optional<Complaint> complaint(const std::string& input) const {
    return complaint_on(target_, project_.name, input);
  }

  /// The verdict, and the input with the default choices if those are enough.
  std::pair<Finding, std::string> weigh(const Complaint& complaint, const std::string& input) const {
    Finding finding = {
        .sanitizer = name_of(sanitizer_), .harness = description_.id, .harnesses = {description_.id}};
    describe(finding, complaint, project_.version);
    const std::string plain = format_.has_choices(input) ? format_.input(format_.document(input)) : input;
    const bool by_default = shows(complaint, plain);
    // What uninstrumented code wrote looks unset whatever the input is.
    const bool always =
        sanitizer_ == Sanitizer::kMemory && shows(complaint, format_.input(trial::noise(64, 1)));
    finding.evidence = {complaint.projects_own ? "it lies wholly in the project's own code"
                                               : "the harness's own code or memory has a part in it",
                        by_default ? "it happens with every option at its default"
                                   : "it needs an option or a call that the harness chose"};
    if (always) finding.evidence.emplace_back("an arbitrary document fails too");
    if (complaint.projects_own && by_default && !always) finding.verdict = trial::Blame::kBug;
    return {finding, by_default ? plain : input};
  }

  void write_up(Finding& finding, const std::string& input) const {
    const triage::Exhibit exhibit = triage::exhibit_of(layout_.findings(), finding.id);
    const std::string code = read_file(layout_.oss_fuzz() / (target_.name + ".c"));
    exhibit.keep(input, code, description_);
    finding.code = fingerprint(code);
    finding.input = exhibit.input().lexically_relative(layout_.root());
  }

 private:
  bool shows(const Complaint& wanted, const std::string& input) const {
    const std::optional<Complaint> found = complaint(input);
    return found && found->name() == wanted.name();
  }

  const project::Layout& layout_;
  project::Project project_;
  Sanitizer sanitizer_;
  const ossfuzz::Target& target_;
  harness::Description description_;
  trial::InputFormat format_;
};

/// The finding that stands for it: its own, or another sanitizer's in the same line.
Finding* finding_for(const Complaint& complaint, triage::Findings& all) {
  auto found = std::ranges::find(all.findings, complaint.name(), &Finding::fault);
  if (found == all.findings.end()) {
    found = std::ranges::find_if(all.findings, [&](const Finding& finding) {
      return finding.status != triage::Status::kFixed && finding.verdict != trial::Blame::kHarness &&
             !finding.frames.empty() && !complaint.frames.empty() && finding.frames[0] == complaint.frames[0];
    });
  }
  return found == all.findings.end() ? nullptr : &*found;
}

/// One build for all: each finding's harness becomes a target that is named after the finding.
std::vector<ossfuzz::Target> targets_of(const project::Layout& layout, Sanitizer sanitizer,
                                        const std::vector<Finding*>& findings) {
  const Scratch scratch(layout.scratch("replay"));
  std::vector<project::HarnessLayout> folders;
  for (const Finding* finding : findings) {
    const project::HarnessLayout kept = triage::exhibit_of(layout.findings(), finding->id).harness();
    const project::HarnessLayout& copy = folders.emplace_back(project::HarnessLayout{scratch / finding->id});
    write_file(copy.source(), trial::without_detours(read_file(kept.source())));
    save(copy.description(), harness::Description{.id = finding->id});
  }
  ossfuzz::write_directory(layout, folders, scratch / "directory");
  return built_targets(layout, "findings-" + name_of(sanitizer),
                       {.directory = scratch / "directory", .sanitizer = sanitizer});
}

}  // namespace

std::vector<ossfuzz::Target> targets_under(const project::Layout& layout, Sanitizer sanitizer) {
  return built_targets(layout, "fuzz-" + name_of(sanitizer),
                       {.directory = layout.oss_fuzz(), .sanitizer = sanitizer});
}

void replay_under(const project::Layout& layout, Sanitizer sanitizer, triage::Findings& all) {
  std::vector<Finding*> findings;
  for (Finding& finding : all.findings) {
    if (finding.sanitizer == name_of(sanitizer)) findings.push_back(&finding);
  }
  if (findings.empty()) return;
  const project::Project project = project::load_project(layout);
  try {
    for (const ossfuzz::Target& target : targets_of(layout, sanitizer, findings)) {
      Finding& finding =
          **std::ranges::find(findings, target.name, [](const Finding* one) { return one->id + "_fuzzer"; });
      const auto complaint = complaint_on(
          target, project.name, read_file(triage::exhibit_of(layout.findings(), finding.id).input()));
      finding.set_shown(complaint && complaint->kind == finding.kind);
      if (complaint && complaint->kind == finding.kind) describe(finding, *complaint, project.version);
    }
  } catch (const Error& error) {
    say("The findings of the {} sanitizer stay as they are, since they cannot be replayed: {}",
        name_of(sanitizer), error.what());
  }
}

std::vector<Path> judge_under(const project::Layout& layout, Sanitizer sanitizer,
                              const ossfuzz::Target& target, std::vector<Path> inputs,
                              triage::Findings& all) {
  std::ranges::sort(inputs, {}, [](const Path& input) { return std::pair(fs::file_size(input), input); });
  const Judge judge(layout, sanitizer, target);
  std::vector<Path> explained;
  for (const Path& file : inputs) {
    const std::optional<Complaint> complaint = judge.complaint(read_file(file));
    if (!complaint) continue;
    explained.push_back(file);
    Finding* known = finding_for(*complaint, all);
    if (known != nullptr) ++known->count;
    const bool may_gain = known != nullptr && known->sanitizer == name_of(sanitizer) &&
                          (known->status == triage::Status::kFixed ||
                           (known->status == triage::Status::kOpen && known->verdict != trial::Blame::kBug));
    if (known != nullptr && !may_gain) continue;

    auto [finding, input] = judge.weigh(*complaint, read_file(file));
    if (may_gain && known->status == triage::Status::kOpen && finding.verdict != trial::Blame::kBug) continue;
    finding.id = known == nullptr ? all.unused_id(finding.fault) : known->id;
    finding.count = known == nullptr ? 1 : known->count;
    if (known != nullptr) triage::exhibit_of(layout.findings(), known->id).make_way();
    judge.write_up(finding, input);
    (known == nullptr ? all.findings.emplace_back() : *known) = finding;
  }
  return explained;
}

}  // namespace lorimer::hunt
