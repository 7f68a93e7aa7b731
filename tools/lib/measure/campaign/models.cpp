#include "measure/campaign/models.h"

#include "prove/maker/maker.h"

namespace lorimer::campaign {
namespace {

void check_training(const mutation::Source& source, const Layout& layout) {
  for (const std::string& folder : source.trained_on) {
    if (!(folder + "/").starts_with(layout.root().string() + "/")) continue;
    throw Error("{} was trained on runs of this batch, so it cannot be judged by them: use another name",
                source.adapter.string());
  }
}

}  // namespace

std::map<std::string, mutation::Source> prepare_models(const Experiment& experiment, const Layout& layout) {
  std::map<std::string, mutation::Source> by_project;
  if (!contains(experiment.modes, Mode::kLlmMutated)) return by_project;
  const ModelSettings& model = experiment.model;
  std::map<Path, mutation::Source> by_adapter;
  for (const std::string& project : experiment.projects) {
    const Path own = Path(model.adapters) / project;
    const Path adapter = !model.adapters.empty() && fs::exists(own) ? own : Path();
    if (!by_adapter.contains(adapter)) {
      by_adapter[adapter] =
          mutation::prepare_source({model.llm, model.llm_url, model.llm_model}, model.base_model, adapter);
      check_training(by_adapter[adapter], layout);
    }
    by_project[project] = by_adapter[adapter];
  }
  return by_project;
}

harness::Description describe_target(const SetLayout& set, const std::string& project,
                                     const ossfuzz::Target& target) {
  const Path stated = set.directory() / (target.name + ".json");
  if (fs::exists(stated)) return harness::load_description(stated);
  const Scratch unpacked;
  ossfuzz::unpack_seeds(target, unpacked.path());
  const std::vector<Path> seeds = files_below(unpacked.path());
  return {.id = target.name,
          .input_format = project,
          .text = 2 * std::ranges::count_if(seeds, is_text, read_file) > std::ssize(seeds)};
}

void freeze_makers(const project::Layout& project, const SetLayout& set) {
  std::error_code none;
  for (const Path& home : fs::directory_iterator(project.harnesses(), none)) {
    if (!fs::exists(maker::source_in(home))) continue;
    const std::string target = harness::Description{.id = home.filename()}.target_name();
    write_file(set.root / "makers" / (target + ".c"), read_file(maker::source_in(home)));
  }
}

std::map<std::string, Path> frozen_makers(const SetLayout& set) {
  std::map<std::string, Path> makers;
  for (const Path& file : files_below(set.root / "makers")) makers[file.stem()] = file;
  if (makers.empty()) throw Error("no harness of this set has a maker; a model or `make prove` gives them");
  return makers;
}

}  // namespace lorimer::campaign
