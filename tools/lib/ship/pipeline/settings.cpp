#include "ship/pipeline/settings.h"

#include "base/json.h"
#include "base/letters.h"
#include "base/tool.h"
#include "target/project/recipe.h"
#include "write/model/client.h"
#include "write/model/confinement.h"

namespace lorimer::pipeline {
namespace {

constexpr long kMostEffort = 1000;

bool is_within(const Path& path, const Path& folder) {
  return std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first == folder.end();
}

void check_project(const std::string& name) {
  if (name.empty()) {
    throw UsageError("PROJECT= is missing. Give any name with SOURCE=folder, or one of: {}",
                     join(project::known_projects(), " "));
  }
  project::check_project_name(name);
  if (name == "dataset" || name == "evaluations") {
    throw UsageError("PROJECT={}: Lorimer keeps other results under that name", name);
  }
}

std::string checked_source(const std::string& source, const project::Layout& layout) {
  if (!fs::exists(source)) {
    if (has_text(source, ":") && !source.starts_with('-')) return source;
    throw UsageError("SOURCE={}: there is no such folder, and it is not a git URL", source);
  }
  const Path folder = fs::canonical(source);
  if (is_within(folder, layout.root())) {
    throw UsageError("SOURCE={} lies in the folder that Lorimer rewrites; give another WORKDIR", source);
  }
  return folder;
}

std::string checked_recipe(const std::string& recipe) {
  if (!fs::is_regular_file(recipe)) throw UsageError("RECIPE={}: there is no such file", recipe);
  return fs::canonical(recipe);
}

bool checked_upstream(const std::string& text) {
  if (contains(Strings{"1", "yes", "true", "on"}, lower(text))) return true;
  if (contains(Strings{"0", "no", "false", "off"}, lower(text))) return false;
  throw UsageError("UPSTREAM={}: expected 1 or 0", text);
}

std::string checked_function(const std::string& name) {
  if (is_plain(name)) return name;
  throw UsageError("FUNCTION={}: expected the name of a C function", name);
}

double checked_budget(const std::string& text) {
  try {
    return parse_duration(text);
  } catch (const Error& error) {
    throw UsageError("BUDGET: {}", error.what());
  }
}

long checked_number(const std::string& name, const std::string& text) {
  return Arguments({{name, {text}}}).number(name);
}

long checked_effort(const std::string& text) {
  const long effort = checked_number("EFFORT", text);
  if (effort > kMostEffort) throw UsageError("EFFORT={}: expected at most {}", text, kMostEffort);
  return effort;
}

std::string checked_strategy(const std::string& text) {
  if (text == "rescue" || text == "staged" || text == "one-shot") return text;
  throw UsageError("STRATEGY={}: expected rescue, staged or one-shot", text);
}

void resolve_model(const Request& request, Settings& settings) {
  if (const auto profile = model::choose_profile(request.model)) settings.model = *profile;
  if (!request.strategy.empty()) {
    settings.rescues = checked_strategy(request.strategy) == "rescue";
    settings.harnesses.strategy = settings.rescues ? HarnessSettings().strategy : request.strategy;
  }
  if (!request.tokens.empty()) settings.tokens.budget = checked_number("TOKENS", request.tokens);
  if (!settings.uses_model() && !(request.strategy + request.tokens).empty()) {
    throw UsageError("STRATEGY and TOKENS are about a model; name one with LLM or LLM_URL");
  }
}

bool writes_triplets(const Settings& settings) {
  return settings.uses_model() && !settings.rescues;
}

template <class Part>
Part load_part(const Path& file) {
  return fs::exists(file) ? load<Part>(file) : Part{};
}

void store_part(const Path& file, Json part) {
  part["format"] = kFormat;
  write_if_changed(file, json_text(part) + "\n");
}

}  // namespace

project::Layout locate(const Request& request) {
  check_project(request.project);
  project::Layout layout(Path(request.workdir) / request.project);
  const bool ours = fs::exists(layout.settings("source").parent_path()) || fs::exists(layout.origin());
  if (!ours && fs::exists(layout.root()) && !fs::is_empty(layout.root())) {
    throw UsageError("{} holds files that are not Lorimer's; give another WORKDIR", layout.root().string());
  }
  return layout;
}

Settings resolve(const Request& request) {
  const project::Layout layout = locate(request);
  const bool in_dataset = contains(project::known_projects(), request.project);
  const Settings stored = load_settings(layout);
  Settings settings = request.keep ? stored : Settings{};
  SourceSettings& source = settings.source;

  if (!in_dataset && request.source.empty()) source = stored.source;
  if (!request.source.empty()) source.source = checked_source(request.source, layout);
  if (!request.recipe.empty()) source.recipe = checked_recipe(request.recipe);
  if (!request.upstream.empty()) source.upstream = checked_upstream(request.upstream);
  if (!in_dataset && source.source.empty() && source.recipe.empty()) {
    throw UsageError("unknown project \"{}\". Give its SOURCE=folder, or choose one of: {}", request.project,
                     join(project::known_projects(), " "));
  }

  source.workdir = fs::weakly_canonical(fs::absolute(request.workdir));

  if (!request.function.empty()) settings.triplets.function = checked_function(request.function);
  if (!request.seed.empty()) settings.harnesses.seed = checked_number("SEED", request.seed);
  if (!request.effort.empty()) {
    settings.harnesses.effort = checked_effort(request.effort);
    settings.budget.cpu_seconds = BudgetSettings().cpu_seconds * std::max(1L, settings.harnesses.effort);
  }
  if (!request.budget.empty()) settings.budget.cpu_seconds = checked_budget(request.budget);
  resolve_model(request, settings);
  return settings;
}

void greet_model(const Request& request, Settings& settings) {
  if (settings.uses_model() && !request.sandbox_waived) model::require_sandbox();
  if (model::choose_profile(request.model)) settings.model = model::probe(settings.model, "source code");
}

Settings load_settings(const project::Layout& layout) {
  Settings settings = {.source = load_part<SourceSettings>(layout.settings("source")),
                       .triplets = load_part<TripletSettings>(layout.settings("triplets")),
                       .harnesses = load_part<HarnessSettings>(layout.settings("harnesses")),
                       .budget = load_part<BudgetSettings>(layout.settings("budget")),
                       .model = load_part<model::Profile>(layout.settings("model")),
                       .tokens = load_part<TokenSettings>(layout.settings("tokens"))};
  settings.rescues = !settings.uses_model();
  if (settings.rescues) {
    const auto rescue = load_part<RescueSettings>(layout.settings("rescue"));
    settings.model = rescue.model;
    settings.tokens.budget = rescue.tokens;
  }
  return settings;
}

void store_settings(const project::Layout& layout, const Settings& settings) {
  store_part(layout.settings("source"), settings.source);
  store_part(layout.settings("triplets"), settings.triplets);
  store_part(layout.settings("harnesses"), settings.harnesses);
  store_part(layout.settings("budget"), settings.budget);
  store_part(layout.settings("model"), writes_triplets(settings) ? Json(settings.model) : Json::object());
  store_part(layout.settings("tokens"), writes_triplets(settings) ? settings.tokens : TokenSettings());
  if (settings.uses_model() && settings.rescues) {
    store_part(layout.settings("rescue"), RescueSettings{settings.model, settings.tokens.budget});
  } else {
    fs::remove(layout.settings("rescue"));
  }
}

std::string shell_exports(const Settings& settings) {
  const std::map<std::string, std::string> values = {{"WORKDIR", settings.source.workdir},
                                                     {"SOURCE", settings.source.source},
                                                     {"RECIPE", settings.source.recipe},
                                                     {"UPSTREAM", settings.source.upstream ? "1" : ""},
                                                     {"FUNCTION", settings.triplets.function},
                                                     {"SEED", std::to_string(settings.harnesses.seed)},
                                                     {"EFFORT", std::to_string(settings.harnesses.effort)},
                                                     {"WITH_MODEL", writes_triplets(settings) ? "1" : ""},
                                                     {"STRATEGY", settings.harnesses.strategy},
                                                     {"TOKENS", std::to_string(settings.tokens.budget)}};
  std::string commands;
  for (const auto& [name, value] : values)
    commands += fmt::format("export {}={}\n", name, shell_quote(value));
  return commands;
}

}  // namespace lorimer::pipeline
