#include "write/empirical/breeding.h"

#include "learn/program/scaffolding.h"
#include "prove/seeds/dictionary.h"
#include "prove/trial/inputs.h"
#include "prove/trial/probe.h"
#include "write/stages/describe.h"

namespace lorimer::empirical {
namespace {

constexpr size_t kLongestParent = 8192;
constexpr int kMostStarts = 4;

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
