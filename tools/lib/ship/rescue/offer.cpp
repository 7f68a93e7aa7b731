#include "ship/rescue/offer.h"

#include "base/json.h"
#include "base/table.h"
#include "prove/maker/maker.h"
#include "prove/seeds/pool.h"
#include "prove/triage/triage.h"
#include "prove/trial/inputs.h"
#include "prove/trial/probe.h"
#include "prove/trial/reach.h"
#include "ship/pipeline/emission.h"
#include "ship/pipeline/schedule.h"
#include "target/project/custody.h"

namespace lorimer::rescue {
namespace {

constexpr size_t kGenerated = 250;
constexpr size_t kMutated = 100;
constexpr size_t kSamplesCompared = 200;

/// Throws an Error with the objection.
Strings documents_by(const std::string& code, unsigned seed) {
  const maker::Maker maker(code);
  const auto made = [&](size_t fresh, size_t mutants, const Strings& parents) {
    maker::Output output = maker.make(fresh, mutants, parents, seed);
    if (!output.problem.empty()) throw Error("{}", output.problem);
    return std::move(output.documents);
  };
  Strings documents = made(kGenerated, 0, {});
  if (documents.empty()) throw Error("it makes only empty documents");
  append(documents, made(0, kMutated, documents));
  return documents;
}

std::set<std::string> branches_on(const trial::Target& target, const Strings& documents) {
  const trial::InputFormat format(target.description());
  std::vector<Path> files;
  for (const std::string& document : documents)
    write_file(files.emplace_back(target.folder() / "documents" / fingerprint(document)),
               format.input(document));
  return trial::measure_coverage(target, files).project.branches.reached;
}

int count_beyond(const std::set<std::string>& branches, const std::set<std::string>& known) {
  return static_cast<int>(
      std::ranges::count_if(branches, [&](const std::string& one) { return !known.contains(one); }));
}

/// It cuts no document short.
trial::Target target_for(const project::Layout& layout, const std::string& id) {
  const project::HarnessLayout home = layout.harness(id);
  harness::Description description = harness::load_description(home.description());
  description.max_len = 0;
  return {layout, read_file(home.source()), description};
}

MakerRuling weigh_documents(const report::Work& work, const trial::Target& target, const Strings& documents) {
  Strings samples = seeds::documents_in(seeds::load_pool(work.layout));
  samples.resize(std::min(samples.size(), kSamplesCompared));
  append(samples, trial::junk());
  std::set<std::string> known = branches_on(target, samples);
  known.insert(work.coverage.branches.reached.begin(), work.coverage.branches.reached.end());
  const std::set<std::string> reached = branches_on(target, documents);
  MakerRuling ruling = {.new_branches = count_beyond(reached, known)};
  ruling.kept = ruling.new_branches > pipeline::kLeastGain * static_cast<double>(known.size());
  // Documents on which something fails must reach a trial, whatever they gain.
  Strings inputs;
  for (const std::string& document : documents)
    inputs.push_back(trial::InputFormat(target.description()).input(document));
  ruling.kept = ruling.kept || trial::Probe(target).replay(inputs, trial::kSecond).fault.has_value();
  if (!ruling.kept) {
    ruling.objection = fmt::format("its documents reach {}, of which {} are new",
                                   counted(std::ssize(reached), "branch"), ruling.new_branches);
  }
  return ruling;
}

/// Earlier documents stay: they were kept for their gain too.
void store_maker(const project::Layout& layout, const std::string& id, const std::string& code,
                 const Strings& documents) {
  const project::HarnessLayout home = layout.harness(id);
  for (const std::string& document : documents)
    write_file(trial::made_in(home) / fingerprint(document), document);
  project::Custody(layout).replace(maker::source_in(home.root), code);
}

MakerRuling rule_on_maker(const report::Work& work, const trial::Target& target, const std::string& id,
                          const Offer& offer) {
  MakerRuling ruling = weigh_documents(work, target, offer.harness.documents);
  // The emitted harnesses already hold what this very maker gained.
  const Path stored = maker::source_in(work.layout.harness(id).root);
  if (fs::exists(stored) && read_file(stored) == offer.maker)
    ruling = {.kept = true, .new_branches = ruling.new_branches};
  if (ruling.kept) store_maker(work.layout, id, offer.maker, offer.harness.documents);
  return ruling;
}

/// Has triage judge the crash that refused the harness. Returns the id of its finding, if it makes one.
std::string finding_of_crash(const project::Layout& layout, const whole::Attempt& attempt) {
  const triage::Findings all = triage::examine(layout, {}, layout.findings(), {{.folder = attempt.folder()}});
  for (const triage::Finding& finding : all.findings) {
    // A frame is "function file:line", and a failure spells it "function (file:line)".
    const Strings top = finding.frames.empty() ? Strings() : split(finding.frames.front());
    if (finding.verdict != trial::Blame::kHarness && finding.status != triage::Status::kFixed &&
        top.size() > 1 && has_text(attempt.verdict().failure->detail, top.back() + ")"))
      return finding.id;
  }
  return "";
}

HarnessRuling refusal_of(const project::Layout& layout, const whole::Attempt& attempt) {
  HarnessRuling ruling = {.id = attempt.description().id,
                          .reason = name_of(attempt.verdict().failure->reason),
                          .objection = attempt.objection(),
                          .crash = attempt.keep_crash()};
  if (ruling.crash.empty()) return ruling;
  ruling.finding = finding_of_crash(layout, attempt);
  if (ruling.finding.empty()) {
    say("note: a crash was blamed on its harness; should you doubt that, see {}",
        (layout.root() / ruling.crash).string());
  }
  return ruling;
}

HarnessRuling approval_of(const report::Work& work, const whole::Attempt& attempt,
                          const pipeline::Selection& selection) {
  const trial::Verdict& verdict = attempt.verdict();
  HarnessRuling ruling = {.id = attempt.description().id, .proven = true};
  ruling.branches = verdict.branches;
  ruling.new_branches = count_beyond(load<coverage::Coverage>(attempt.folder().coverage()).branches.reached,
                                     work.coverage.branches.reached);
  ruling.tests_success = whole::tests_success(attempt.description());
  ruling.accepted_seeds = ruling.tests_success ? verdict.accepted_seeds : 0;
  ruling.crashes = static_cast<int>(verdict.crashes.size());
  const auto omitted = std::ranges::find(selection.omitted, ruling.id, &pipeline::Omitted::id);
  ruling.emitted = omitted == selection.omitted.end();
  if (!ruling.emitted) ruling.why_omitted = omitted->why;
  return ruling;
}

std::string text_of(const HarnessRuling& ruling) {
  if (!ruling.proven) {
    std::string text = "The harness is refused. " + ruling.objection;
    if (ruling.finding.empty()) return text;
    return fmt::format("{}\nThe crash may be the project's own fault, and is kept as the finding {}.", text,
                       ruling.finding);
  }
  std::string text = fmt::format(
      "The harness is proven, as {}. It {} and reaches {}, {} of them new.", ruling.id,
      ruling.tests_success ? "accepts " + counted(ruling.accepted_seeds, "seed") : "shows no test of success",
      counted(ruling.branches, "branch"), ruling.new_branches);
  if (!ruling.emitted) text += fmt::format("\nIt is not emitted: {}.", ruling.why_omitted);
  if (ruling.crashes > 0) {
    text += fmt::format("\nThe project fails on {}. That is a finding, and no fault of the harness.",
                        counted(ruling.crashes, "input"));
  }
  return text;
}

}  // namespace

Strings contracts_in(const std::string& text) {
  Strings lines;
  for (const std::string& line : lines_of(text)) {
    const std::string bare = trim(line);
    if (!bare.empty() && !bare.starts_with('#') && !bare.starts_with("//")) add_once(lines, bare);
  }
  return lines;
}

Decision rule_on(const report::Work& work, const contracts::Api& api, Offer offer, whole::Terms terms) {
  const project::Layout& layout = work.layout;
  Decision decision;
  Ruling& ruling = decision.ruling;
  Strings& documents = offer.harness.documents;
  try {
    if (!offer.maker.empty()) documents = documents_by(offer.maker, static_cast<unsigned>(terms.seed));
  } catch (const Error& error) {
    ruling.maker = {.objection = error.what()};
  }
  if (!offer.harness.code.empty()) {
    const whole::Attempt attempt(layout, api, offer.harness, terms);
    if (attempt.proven() && !documents.empty())
      ruling.maker = rule_on_maker(work, attempt.target(), offer.harness.id, offer);
    attempt.store();
    pipeline::write_order(layout);
    if (attempt.proven()) decision.selection = pipeline::choose(layout);
    ruling.harness =
        attempt.proven() ? approval_of(work, attempt, decision.selection) : refusal_of(layout, attempt);
  } else if (!documents.empty()) {
    ruling.maker = rule_on_maker(work, target_for(layout, offer.maker_for), offer.maker_for, offer);
  }
  if (!offer.contracts.empty()) {
    const probe::Library library(layout, seeds::documents_in(seeds::load_pool(layout)));
    ruling.contracts = probe::confirm(layout, api, library, offer.contracts);
  }
  return decision;
}

std::string text_of(const Ruling& ruling) {
  Strings lines;
  if (ruling.harness) lines.push_back(text_of(*ruling.harness));
  if (const auto& one = ruling.maker) {
    lines.push_back(one->kept ? fmt::format("The maker is kept. Its documents reach {}.",
                                            counted(one->new_branches, "new branch"))
                              : "The maker is refused: " + one->objection);
  }
  for (const probe::Confirmation& one : ruling.contracts) {
    lines.push_back(
        one.confirmed ? fmt::format("`{}` is confirmed: {} runs more code with it.", one.proposal, one.way_in)
                      : fmt::format("`{}` is refused: {}.", one.proposal, one.objection));
  }
  return join(lines, "\n") + "\n";
}

}  // namespace lorimer::rescue
