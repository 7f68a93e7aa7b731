#include "learn/probe/command_line.h"

#include "learn/contracts/application.h"

namespace lorimer::probe {
namespace {

constexpr int kLeastGainOfAFlag = 12;
constexpr size_t kMostFlags = 24;
constexpr size_t kDocumentsForAFlag = 3;
constexpr Work kBudgetForFlags = 2 * kSecond;

}  // namespace

void add_command_line_options(Bench& bench, const Protocol& protocol) {
  std::vector<contracts::Claim>& claims = bench.contracts.at(protocol.isf).parameters;
  const auto line = std::ranges::find(claims, contracts::Shape::kCommandLine,
                                      [](const auto& claim) { return claim->shape; });
  if (line == claims.end() || bench.documents.empty()) return;
  program::Expression& standing = line->hypotheses[line->chosen].value;
  program::Expressions kept =
      standing.form == program::Form::kOneOf ? standing.operands : std::vector{standing};
  Strings inputs;
  for (const std::string& document : bench.documents) inputs.push_back(input_of(document));
  inputs.resize(std::min(inputs.size(), kDocumentsForAFlag));
  const auto edges_with = [&](const program::Expression& option) {
    standing = option;
    const Reading reading =
        bench.read(protocol, nullptr, inputs, {.budget = kSecond / 20, .input = kSecond / 20});
    return reading.runs.empty() || reading.runs.back().fault ? Edges() : reading.edges;
  };
  Edges known;
  for (const program::Expression& option : kept) known = united(known, edges_with(option));
  const size_t plain = edges_with(kept[0]).size();
  const Work end = bench.spent + kBudgetForFlags;
  for (const std::string& word : contracts::options_of_main(bench.api)) {
    for (const std::string& option : {word, word + (word.starts_with("--") ? "=2" : "2")}) {
      if (bench.spent > end || kept.size() >= kMostFlags) break;
      const Edges edges = edges_with(program::text(option));
      // A usage message is new code too, but the document is never read.
      if (edges.size() < plain || fresh_among(edges, known) < kLeastGainOfAFlag) continue;
      kept.push_back(program::text(option));
      known = united(known, edges);
    }
  }
  standing = contracts::one_of(kept);
}

}  // namespace lorimer::probe
