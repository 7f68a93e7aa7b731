#include "base/json.h"
#include "base/tool.h"
#include "measure/mutation/pairs.h"

using namespace lorimer;
using namespace lorimer::mutation;

namespace {

double share(const Arguments& arguments, const std::string& option) {
  const long percent = arguments.number(option);
  if (percent > 50) throw UsageError("--{} is at most 50", option);
  return static_cast<double>(percent) / 100;
}

Target target_of(const Path& fuzzer, const Arguments& arguments) {
  if (arguments.has("format") || arguments.has("encoding") || arguments.has("trailer")) {
    return parse_target(arguments.text("format"), arguments.text("encoding"), arguments.text("trailer"));
  }
  if (auto target = described_target(fuzzer)) return *target;
  throw Error("{}: no harness.json is in or above this folder; give --format", fuzzer.string());
}

void make_pairs(const Arguments& arguments) {
  const double noise = share(arguments, "noise");
  const double validation = share(arguments, "validation");
  if (!arguments.has("FOLDER")) throw UsageError("FOLDER is missing");
  PairCollector collector;
  Strings sources;
  for (const std::string& folder : arguments.all("FOLDER")) {
    const std::vector<Path> fuzzers = fuzzer_folders(folder);
    if (fuzzers.empty()) throw Error("{}: no queue of AFL++ is below this folder", folder);
    for (const Path& fuzzer : fuzzers) {
      const Target target = target_of(fuzzer, arguments);
      for_each_birth(fuzzer, [&](const Birth& birth) { collector.add(birth, target); });
    }
    sources.push_back(fs::canonical(folder));
  }
  if (collector.pairs.empty())
    throw Error("these runs give no pair; left out: {}", Json(collector.omitted).dump());

  std::mt19937 random(arguments.number("seed"));
  TrainingSet set = split_by_lineage(collector.pairs, validation, random);
  add_noise(set.training, noise, random);
  std::shuffle(set.training.begin(), set.training.end(), random);
  std::shuffle(set.validation.begin(), set.validation.end(), random);

  const Path output = arguments.path("output");
  write_file(output / "training.jsonl", json_lines(set.training));
  write_file(output / "validation.jsonl", json_lines(set.validation));
  write_document(output / "pairs.json", {{"sources", sources},
                                         {"training", set.training.size()},
                                         {"validation", set.validation.size()},
                                         {"split_generation", set.split_generation},
                                         {"omitted", collector.omitted}});
  say("{} pairs for training and {} for validation are in {}.", set.training.size(), set.validation.size(),
      output.string());
}

}  // namespace

int main(int argc, char** argv) {
  const Tool tool = {
      "pairs",
      "Turns the AFL++ runs below the folders into pairs for fine-tuning, as JSON Lines.",
      {"FOLDER..."},
      {{"output,o", "the folder to write to", Option::kRequired},
       {"format", "the format's name, for runs without a harness.json"},
       {"encoding", "with --format: text or hex (default: by each input's content)"},
       {"trailer", "with --format: the bytes at each input's end to leave out"},
       {"noise", "percent of the training pairs that are random changes", Option::kValue, "10"},
       {"validation", "percent of the pairs that are held out", Option::kValue, "10"},
       {"seed", "for the split and the noise", Option::kValue, "1"}}};
  return tool.run(argc, argv, make_pairs);
}
