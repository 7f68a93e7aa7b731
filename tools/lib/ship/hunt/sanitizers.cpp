#include "ship/hunt/sanitizers.h"

#include "base/json.h"
#include "base/own_tmp.h"
#include "prove/triage/own_tool.h"
#include "prove/trial/detours.h"
#include "prove/trial/inputs.h"
#include "ship/fuzzing/fuzzer.h"
#include "ship/hunt/blind_spots.h"
#include "ship/hunt/reproducer.h"
#include "ship/ossfuzz/shared_helpers.h"

namespace lorimer::hunt {
namespace {

using triage::Finding;

/// Symbols take ten times as long as the run, so only so many inputs that fail in one place get them.
constexpr int kHearingsOfOnePlace = 4;
constexpr long kFramesOfPlace = 6;

/// Empty if the target does not fail. `failures` is FUZZ_FAILURES of failing-allocations.c.
std::string report_on(const ossfuzz::Target& target, const std::string& input, bool with_symbols,
                      long failures = 0) {
  const Scratch home;
  write_file(home / "input", input);
  Command command =
      fuzzing::libfuzzer_command(target.executable, {"-close_fd_mask=1", "-detect_leaks=0", home / "input"});
  const std::string symbols = fmt::format("symbolize={:d}", with_symbols);
  command.environment["ASAN_OPTIONS"] += ":detect_leaks=0:" + symbols;
  command.environment["MSAN_OPTIONS"] = symbols;
  command.environment["UBSAN_OPTIONS"] = triage::kUndefinedOptions + ":" + symbols;
  command.environment["FUZZ_FAILURES"] = std::to_string(failures);
  const Outcome outcome = run(sandboxed_with_own_tmp(command, {home.path()}));
  return outcome.ok() ? "" : outcome.err;
}

std::optional<Complaint> complaint_on(const ossfuzz::Target& target, const std::string& project,
                                      const std::string& input, long failures = 0) {
  return read_complaint(report_on(target, input, true, failures), sources_of(target, project));
}

/// The top offsets of each stack in a report without symbols.
std::string place_in(const std::string& report) {
  std::string place;
  for (const std::string& line : lines_of(report)) {
    const Strings words = split(line);
    if (words.size() > 2 && words[0].starts_with('#') && std::atol(words[0].c_str() + 1) < kFramesOfPlace)
      place += line.substr(line.find(words[2]));
  }
  return place;
}

/// After a change of the code, the input's hash may choose another allocation. So each is tried.
std::optional<Complaint> complaint_again(const ossfuzz::Target& target, const std::string& project,
                                         const std::string& input, const Finding& finding) {
  std::optional<Complaint> found = complaint_on(target, project, input);
  if (finding.sanitizer != name_of(Lens::kAllocation))
    return found && found->kind == finding.kind ? found : std::nullopt;
  for (long first = 1; !found || found->name() != finding.fault; first = found->failed_allocation + 1) {
    found = complaint_on(target, project, input, first);
    if (!found || found->failed_allocation < first) return std::nullopt;
  }
  return found;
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
  Judge(const project::Layout& layout, Lens lens, const ossfuzz::Target& target)
      : layout_(layout),
        project_(project::load_project(layout)),
        lens_(lens),
        target_(target),
        description_(harness::load_description(layout.oss_fuzz() / (target.name + ".json"))),
        format_(description_) {}

  std::optional<Complaint> complaint(const std::string& input) const {
    return complaint_on(target_, project_.name, input);
  }

  /// The verdict, and the input with the default choices if those are enough.
  std::pair<Finding, std::string> weigh(const Complaint& complaint, const std::string& input) const {
    Finding finding = {
        .sanitizer = name_of(lens_), .harness = description_.id, .harnesses = {description_.id}};
    describe(finding, complaint, project_.version);
    if (lens_ == Lens::kAllocation) return {weigh_failed_allocation(complaint, finding), input};
    const std::string plain = format_.has_choices(input) ? format_.input(format_.document(input)) : input;
    const bool by_default = shows(complaint, plain);
    // What uninstrumented code wrote looks unset whatever the input is.
    const bool always = lens_ == Lens::kMemory && shows(complaint, format_.input(trial::noise(64, 1)));
    finding.evidence = {complaint.projects_own ? "it lies wholly in the project's own code"
                                               : "the harness's own code or memory has a part in it",
                        by_default ? "it happens with every option at its default"
                                   : "it needs an option or a call that the harness chose"};
    if (always) finding.evidence.emplace_back("an arbitrary document fails too");
    const std::string writer = unseen_writer(layout_, target_, complaint.trace);
    if (!writer.empty())
      finding.evidence.push_back(writer + " may have set it, which the sanitizer would not see");
    if (complaint.projects_own && by_default && !always && writer.empty())
      finding.verdict = trial::Blame::kBug;
    return {finding, by_default ? plain : input};
  }

  void write_up(Finding& finding, const std::string& input, const Complaint& complaint) const {
    const triage::Exhibit exhibit = triage::exhibit_of(layout_.findings(), finding.id);
    const Path emitted = harness::source_of(layout_.oss_fuzz(), target_.name);
    harness::Listing listing = {read_file(emitted), description_};
    listing.change_to(ossfuzz::SharedHelpers(layout_).whole(emitted));
    const auto& [code, description] = listing;
    exhibit.keep(input, code, description);
    finding.code = fingerprint(code);
    finding.input = exhibit.input().lexically_relative(layout_.root());
    if (lens_ == Lens::kAllocation)
      write_file(exhibit.root / "failing-allocations.c", with_failing_allocations(code));
    if (finding.verdict != trial::Blame::kBug) return;
    const auto stored = [&](const std::string& name, const std::string& content) {
      write_file(exhibit.root / name, content);
      return (exhibit.root / name).lexically_relative(layout_.root());
    };
    const auto [program, words] = reproducer_under(project_, lens_, target_, listing, input, complaint);
    if (!program.empty()) finding.reproducer = stored("reproducer" + description.extension(), program);
    if (lens_ == Lens::kAllocation) return;
    const std::string document = format_.document(input);
    finding.command = triage::own_tool_for(
        layout_, {sources_of(target_, project_.name), document, complaint.kind, complaint.function, words});
    if (!finding.command.empty()) finding.document = stored(triage::kDocumentFile, document);
  }

 private:
  static Finding weigh_failed_allocation(const Complaint& complaint, Finding finding) {
    finding.evidence = {"the input passes unless one of the project's allocations fails"};
    if (complaint.kind == "exit" || complaint.kind == "ABRT") {
      finding.verdict = trial::Blame::kResource;
      finding.evidence.emplace_back("the project then ends the process, which may be its policy");
    } else if (complaint.projects_own && complaint.in_same_call) {
      finding.verdict = trial::Blame::kBug;
      finding.evidence.emplace_back("it faults in that same call, before the harness could act");
    } else {
      finding.evidence.emplace_back("it faults later, so the harness may have missed an error");
    }
    return finding;
  }

  bool shows(const Complaint& wanted, const std::string& input) const {
    const std::optional<Complaint> found = complaint(input);
    return found && found->name() == wanted.name();
  }

  const project::Layout& layout_;
  project::Project project_;
  Lens lens_;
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
std::vector<ossfuzz::Target> targets_of(const project::Layout& layout, Lens lens,
                                        const std::vector<Finding*>& findings) {
  const Scratch scratch(layout.scratch("replay"));
  std::vector<project::HarnessLayout> folders;
  for (const Finding* finding : findings) {
    const project::HarnessLayout kept = triage::exhibit_of(layout.findings(), finding->id).harness();
    const project::HarnessLayout& copy = folders.emplace_back(project::HarnessLayout{scratch / finding->id});
    write_file(copy.root / kept.source().filename(), trial::without_detours(read_file(kept.source())));
    save(copy.description(),
         harness::Description{.id = finding->id, .cxx = kept.source() == kept.source(true)});
  }
  ossfuzz::write_directory(layout, folders, scratch / "directory");
  return targets_under(layout, lens, scratch / "directory", "findings");
}

}  // namespace

void replay_under(const project::Layout& layout, Lens lens, triage::Findings& all) {
  std::vector<Finding*> findings;
  for (Finding& finding : all.findings) {
    if (finding.sanitizer == name_of(lens)) findings.push_back(&finding);
  }
  if (findings.empty()) return;
  const project::Project project = project::load_project(layout);
  try {
    for (const ossfuzz::Target& target : targets_of(layout, lens, findings)) {
      Finding& finding =
          **std::ranges::find(findings, target.name, [](const Finding* one) { return one->id + "_fuzzer"; });
      const auto complaint =
          complaint_again(target, project.name,
                          read_file(triage::exhibit_of(layout.findings(), finding.id).input()), finding);
      finding.set_shown(complaint.has_value());
      if (complaint) describe(finding, *complaint, project.version);
    }
  } catch (const Error& error) {
    say("The findings under \"{}\" stay as they are, since they cannot be replayed: {}", name_of(lens),
        error.what());
  }
}

std::vector<Path> judge_under(const project::Layout& layout, Lens lens, const ossfuzz::Target& target,
                              std::vector<Path> inputs, triage::Findings& all) {
  std::ranges::sort(inputs, {}, [](const Path& input) { return std::pair(fs::file_size(input), input); });
  const Judge judge(layout, lens, target);
  std::vector<Path> explained;
  std::map<std::string, std::pair<int, std::optional<Complaint>>> heard;
  for (const Path& file : inputs) {
    const std::string report = report_on(target, read_file(file), false);
    if (report.empty()) continue;
    auto& [count, complaint] = heard[place_in(report)];
    if (++count <= kHearingsOfOnePlace) complaint = judge.complaint(read_file(file));
    if (!complaint) continue;
    explained.push_back(file);
    Finding* known = finding_for(*complaint, all);
    if (known != nullptr) ++known->count;
    const bool may_gain = known != nullptr && known->sanitizer == name_of(lens) &&
                          (known->status == triage::Status::kFixed ||
                           (known->status == triage::Status::kOpen && known->verdict != trial::Blame::kBug));
    if (known != nullptr && (!may_gain || count > kHearingsOfOnePlace)) continue;

    auto [finding, input] = judge.weigh(*complaint, read_file(file));
    if (may_gain && known->status == triage::Status::kOpen && finding.verdict != trial::Blame::kBug) continue;
    finding.id = known == nullptr ? all.unused_id(finding.fault) : known->id;
    finding.count = known == nullptr ? 1 : known->count;
    if (known != nullptr) triage::exhibit_of(layout.findings(), known->id).make_way();
    judge.write_up(finding, input, *complaint);
    (known == nullptr ? all.findings.emplace_back() : *known) = finding;
  }
  return explained;
}

}  // namespace lorimer::hunt
