#include "measure/campaign/settings.h"

#include <cmath>

#include "base/letters.h"
#include "base/yaml.h"
#include "target/project/recipe.h"

namespace lorimer::campaign {
namespace {

constexpr int kMostTrials = 999;
constexpr long kLargestSeed = 1'000'000;

std::string name_in(const std::string& harness_set) {
  return harness_set.substr(0, harness_set.find('='));
}

/// A folder given alone lends the set its name.
std::string normal_set(const std::string& given) {
  if (given == kGenerated || given == kMaintainers) return given;
  const size_t equals = given.find('=');
  const Path folder = equals == std::string::npos ? given : given.substr(equals + 1);
  if (!fs::is_directory(folder)) {
    throw UsageError("the harness set \"{}\" is not {}, {} or a folder", given, kGenerated, kMaintainers);
  }
  const Path absolute = fs::canonical(folder);
  const std::string name = equals == std::string::npos ? absolute.filename().string() : name_in(given);
  check_name("a harness set (write name=folder)", name);
  if (name == kGenerated || name == kMaintainers)
    throw UsageError("the name \"{}\" is taken: write name=folder", name);
  return fmt::format("{}={}", name, absolute.string());
}

void check_list(std::string_view what, Strings names) {
  if (names.empty()) throw UsageError("no {} is given", what);
  std::sort(names.begin(), names.end());
  const auto twice = std::adjacent_find(names.begin(), names.end());
  if (twice != names.end()) throw UsageError("the {} \"{}\" is given twice", what, *twice);
}

template <NamedEnum E>
E choice(std::string_view option, const std::string& name) {
  try {
    return value_named<E>(trim(name));
  } catch (const Error& error) {
    throw UsageError("{}: {}", option, error.what());
  }
}

}  // namespace

double Experiment::seconds_for_one_of(size_t harnesses) const {
  return duration_for == DurationFor::kSet ? seconds() / static_cast<double>(harnesses) : seconds();
}

int Experiment::cores_for(Mode mode) const {
  return mode == Mode::kLlmMutated && model.llm.empty() && model.llm_url.empty() ? 2 : 1;
}

Strings Experiment::set_names() const {
  Strings names;
  std::transform(harness_sets.begin(), harness_sets.end(), std::back_inserter(names), name_in);
  return names;
}

Path Experiment::set_folder(const std::string& name) const {
  for (const std::string& set : harness_sets) {
    if (set.starts_with(name + "=")) return set.substr(name.size() + 1);
  }
  return {};
}

std::vector<Option> setting_options() {
  std::vector<Option> options = {
      {"config", "a YAML file of settings, read over configs/evaluate.yaml"},
      {"projects", "names, with spaces between"},
      {"harness-sets", "of: generated, maintainers, name=folder"},
      {"modes", "of: aflpp, libfuzzer, llm-mutated, makers"},
      {"trials", "how often each is run"},
      {"duration", "the CPU time of one trial, such as 24h"},
      {"duration-for", "set (its harnesses share it) or harness (each gets all of it)"},
      {"bare", "1 to fuzz without seeds and dictionaries"},
      {"seed", "from which the fuzzers' seeds are made"},
      {"llm", "for llm-mutated: a model's profile"},
      {"llm-url", "or its server's address"},
      {"llm-model", "the model's name there"},
      {"base-model", "or the local model"},
      {"adapters", "a folder with the local model's adapter for each project"},
      {"executor", "local or slurm"}};
  append(options, slurm::resource_options());
  return options;
}

Settings settings_from(const Arguments& arguments) {
  auto settings = load_yaml<Settings>(resource("configs/evaluate.yaml"));
  if (arguments.has("config")) settings = load_yaml(arguments.path("config"), settings);
  const auto list = [&](const std::string& option) { return split(arguments.text(option), " ,\t\r\n"); };

  if (arguments.has("projects")) settings.projects = list("projects");
  if (arguments.has("harness-sets")) settings.harness_sets = list("harness-sets");
  if (arguments.has("modes")) settings.modes.clear();
  for (const std::string& mode : list("modes")) settings.modes.push_back(choice<Mode>("modes", mode));
  if (arguments.has("trials")) settings.trials = arguments.number("trials");
  if (arguments.has("duration")) settings.duration = arguments.text("duration");
  if (arguments.has("duration-for"))
    settings.duration_for = choice<DurationFor>("duration-for", arguments.text("duration-for"));
  if (arguments.has("bare")) settings.bare = is_on(arguments, "bare");
  if (arguments.has("seed")) settings.seed = arguments.number("seed");
  if (arguments.has("executor")) settings.executor = choice<Executor>("executor", arguments.text("executor"));
  for_each_field(settings.model, [&](std::string_view name, std::string& value) {
    const std::string option = replace_all(std::string(name), "_", "-");
    if (arguments.has(option)) value = arguments.text(option);
  });
  settings.slurm = slurm::with_options(settings.slurm, arguments);

  if (settings.projects.empty()) settings.projects = project::known_projects();
  normalise(settings);
  return settings;
}

void normalise(Experiment& experiment) {
  for (const std::string& name : experiment.projects) project::check_project_name(name);
  for (std::string& set : experiment.harness_sets) set = normal_set(set);
  Strings modes;
  for (const Mode mode : experiment.modes) modes.push_back(name_of(mode));
  check_list("project", experiment.projects);
  check_list("harness set", experiment.set_names());
  check_list("mode", modes);
  if (experiment.trials < 1 || experiment.trials > kMostTrials)
    throw UsageError("trials must be from 1 to {}", kMostTrials);
  if (experiment.seed < 0 || experiment.seed > kLargestSeed)
    throw UsageError("the seed must be from 0 to {}", kLargestSeed);
  if (experiment.seconds() < 1) throw UsageError("the duration must be at least 1s");
  experiment.duration = duration_text(experiment.seconds());

  if (!contains(experiment.modes, Mode::kLlmMutated)) experiment.model = {};
  std::string& adapters = experiment.model.adapters;
  if (adapters.empty()) return;
  if (!fs::is_directory(adapters)) throw UsageError("{}: no such folder of adapters", adapters);
  adapters = fs::canonical(adapters);
}

void check_name(std::string_view what, const std::string& name) {
  if (name.empty() || std::isalnum(static_cast<unsigned char>(name[0])) == 0 || !is_plain(name, "-.")) {
    throw UsageError(
        "\"{}\" cannot name {}: use letters and digits, and \"_\", \"-\" or \".\" after the first", name,
        what);
  }
}

bool is_on(const Arguments& arguments, const std::string& option) {
  const std::string value = lower(trim(arguments.text(option)));
  if (contains(Strings{"1", "yes", "true", "on"}, value)) return true;
  if (contains(Strings{"", "0", "no", "false", "off"}, value)) return false;
  throw UsageError("{} takes 1 or 0, not \"{}\"", option, value);
}

std::string duration_text(double seconds) {
  long rest = std::lround(seconds);
  if (rest < 120) return fmt::format("{}s", rest);
  std::string text;
  for (const auto& [unit, size] : {std::pair('h', 3600), std::pair('m', 60), std::pair('s', 1)}) {
    if (rest >= size) text += fmt::format("{}{}", rest / size, unit);
    rest %= size;
  }
  return text;
}

}  // namespace lorimer::campaign
