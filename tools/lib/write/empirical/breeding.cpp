#include "write/empirical/breeding.h"

#include <set>

#include "learn/program/scaffolding.h"
#include "prove/seeds/dictionary.h"
#include "prove/trial/inputs.h"
#include "prove/trial/probe.h"
#include "write/stages/describe.h"

namespace lorimer::empirical {
namespace {

constexpr size_t kLongestParent = 8192;
constexpr int kMostStarts = 4;

/// libFuzzer learns nothing from a comparison of single bytes. So each byte of the junk takes every value in
/// turn, and the last that ran new code stays. Returns the inputs that did, or that failed.
Strings swept(trial::Probe& probe, const trial::InputFormat& format, trial::Work budget) {
  std::string document = "junk";
  std::set<uint32_t> known;
  Strings gains;
  for (size_t place = 0; place < document.size(); ++place) {
    Strings inputs = {format.input(document)};
    for (int byte = 0; byte <= UINT8_MAX; ++byte)
      inputs.push_back(format.input(std::string(document).replace(place, 1, 1, static_cast<char>(byte))));
    const trial::Batch batch = probe.replay(inputs, budget / document.size());
    for (const trial::Run& run : batch.runs) {
      const size_t before = known.size();
      for (const uint32_t edge : run.edges()) known.insert(edge);
      if (known.size() == before || before == 0) continue;
      gains.push_back(run.input);
      document = format.document(run.input);
    }
    if (!batch.fault) continue;
    if (!batch.fault->is_resource()) gains.push_back(batch.fault->input);
    break;
  }
  return gains;
}

}  // namespace

Strings bred_documents(const stages::Workshop& workshop, const stages::Draft& draft,
                       const program::Program& program, const Strings& parents, double seconds,
                       bool by_comparisons) {
  const std::vector<program::Line> lines = program::print(program, workshop.api.facts);
  const int trailer = program::trailer_for(program);
  const std::string source = program::scaffold(
      {{}, workshop.api.project.headers, trailer, workshop.api.project.is_cxx()}, program::text_of(lines));
  const harness::Description description = stages::describe(workshop, draft, source, lines, trailer);
  const trial::Target target(workshop.layout, source, description);
  const trial::InputFormat format(description);
  const Path& folder = target.folder();
  write_file(folder / "start" / "junk", format.input("junk"));
  for (const std::string& parent : parents) {
    if (parent.size() <= kLongestParent)
      write_file(folder / "start" / fingerprint(parent), format.input(parent));
  }
  fs::create_directory(folder / "found");
  const std::string dictionary = seeds::dictionary_text(description);
  write_file(folder / "words", dictionary);
  trial::Probe probe(target);
  const auto budget = static_cast<trial::Work>(seconds * trial::kSecond);
  for (const std::string& input : parents.empty() ? swept(probe, format, budget) : Strings())
    write_file(folder / "found" / fingerprint(input), input);
  for (trial::Work start = 0, spent = 0; start < kMostStarts && spent < budget; ++start) {
    Strings arguments = {fmt::format("-seed={}", workshop.seed + start),
                         fmt::format("-runs={}", static_cast<long>(seconds * 25'000)),
                         "-len_control=20",
                         fmt::format("-max_len={}", kLongestParent),
                         "found",
                         "start"};
    if (by_comparisons) arguments.emplace_back("-use_value_profile=1");
    if (!dictionary.empty()) arguments.emplace_back("-dict=words");
    const trial::Batch batch = probe.fuzz(arguments, budget - spent);
    if (!batch.fault) break;
    // It may show a wrong contract.
    if (!batch.fault->is_resource())
      write_file(folder / "found" / fingerprint(batch.fault->input), batch.fault->input);
    spent += batch.work;
  }
  Strings documents;
  for (const Path& file : files_below(folder / "found"))
    documents.push_back(format.document(read_file(file)));
  return documents;
}

}  // namespace lorimer::empirical
