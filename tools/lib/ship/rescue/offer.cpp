#include "ship/rescue/offer.h"

#include "base/json.h"
#include "prove/maker/maker.h"
#include "prove/seeds/pool.h"
#include "prove/trial/inputs.h"
#include "prove/trial/probe.h"
#include "prove/trial/reach.h"
#include "ship/pipeline/emission.h"
#include "ship/pipeline/schedule.h"
#include "ship/report/figures.h"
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

MakerRuling weigh_documents(const report::Work& work, const project::HarnessLayout& folder,
                            const Strings& documents) {
  harness::Description description = harness::load_description(folder.description());
  description.max_len = 0;
  const trial::Target target(work.layout, read_file(folder.source()), description);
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
    inputs.push_back(trial::InputFormat(description).input(document));
  ruling.kept = ruling.kept || trial::Probe(target).replay(inputs, trial::kSecond).fault.has_value();
  if (!ruling.kept) {
    ruling.objection = fmt::format("its documents reach {}, of which {} are new",
                                   report::counted(std::ssize(reached), "branch"), ruling.new_branches);
  }
  return ruling;
}

/// Earlier documents stay: they were kept for their gain too.
void store_maker(const project::Layout& layout, const std::string& id, const std::string& code,
                 const Strings& documents) {
  const project::HarnessLayout home = layout.harness(id);
  for (const std::string& document : documents)
    write_file(trial::made_in(home) / fingerprint(document), document);
  const project::Custody custody(layout);
  const Path file = maker::source_in(home.root);
  if (custody.is_users(file)) custody.set_aside(file);
  custody.replace(file, code);
}

HarnessRuling ruling_on(const report::Work& work, const whole::Attempt& attempt) {
  const trial::Verdict& verdict = attempt.verdict();
  HarnessRuling ruling = {.id = attempt.description().id, .proven = attempt.proven()};
  if (!attempt.proven()) {
    ruling.reason = name_of(verdict.failure->reason);
    ruling.objection = attempt.objection();
    ruling.crash = attempt.keep_crash();
    if (!ruling.crash.empty())
      say("note: a crash was blamed on its harness; should you doubt that, see {}",
          (work.layout.root() / ruling.crash).string());
    return ruling;
  }
  ruling.branches = verdict.branches;
  ruling.new_branches = count_beyond(load<coverage::Coverage>(attempt.folder().coverage()).branches.reached,
                                     work.coverage.branches.reached);
  ruling.accepted_seeds = verdict.accepted_seeds;
  ruling.crashes = static_cast<int>(verdict.crashes.size());
  const pipeline::Selection selection = pipeline::choose(work.layout);
  const auto omitted = std::ranges::find(selection.omitted, ruling.id, &pipeline::Omitted::id);
  ruling.emitted = omitted == selection.omitted.end();
  if (!ruling.emitted) ruling.why_omitted = omitted->why;
  return ruling;
}

}  // namespace

Ruling rule_on(const report::Work& work, const contracts::Api& api, Offer offer, whole::Terms terms) {
  Ruling ruling;
  Strings& documents = offer.harness.documents;
  try {
    if (!offer.maker.empty()) documents = documents_by(offer.maker, static_cast<unsigned>(terms.seed));
  } catch (const Error& error) {
    ruling.maker = {.objection = error.what()};
  }
  const auto try_maker = [&](const project::HarnessLayout& folder, const std::string& id) {
    if (documents.empty()) return;
    ruling.maker = weigh_documents(work, folder, documents);
    // The emitted harnesses already hold what this very maker gained.
    const Path stored = maker::source_in(work.layout.harness(id).root);
    if (fs::exists(stored) && read_file(stored) == offer.maker)
      ruling.maker = {.kept = true, .new_branches = ruling.maker->new_branches};
    if (ruling.maker->kept) store_maker(work.layout, id, offer.maker, documents);
  };
  if (offer.harness.code.empty()) {
    try_maker(work.layout.harness(offer.maker_for), offer.maker_for);
    return ruling;
  }
  const whole::Attempt attempt(work.layout, api, offer.harness, terms);
  if (attempt.proven()) try_maker(attempt.folder(), attempt.description().id);
  attempt.store();
  pipeline::write_order(work.layout);
  ruling.harness = ruling_on(work, attempt);
  return ruling;
}

std::string text_of(const Ruling& ruling) {
  using report::counted;
  Strings lines;
  if (const auto& one = ruling.harness; one && !one->proven) {
    lines.push_back("The harness is refused. " + one->objection);
  } else if (one) {
    lines.push_back(fmt::format("The harness is proven, as {}. It accepts {} and reaches {}, {} of them new.",
                                one->id, counted(one->accepted_seeds, "seed"),
                                counted(one->branches, "branch"), one->new_branches));
    if (!one->emitted) lines.push_back(fmt::format("It is not emitted: {}.", one->why_omitted));
    if (one->crashes > 0)
      lines.push_back(fmt::format("The project fails on {}. That is a finding, and no fault of the harness.",
                                  counted(one->crashes, "input")));
  }
  if (const auto& one = ruling.maker) {
    lines.push_back(one->kept ? fmt::format("The maker is kept. Its documents reach {}.",
                                            counted(one->new_branches, "new branch"))
                              : "The maker is refused: " + one->objection);
  }
  return join(lines, "\n") + "\n";
}

}  // namespace lorimer::rescue
