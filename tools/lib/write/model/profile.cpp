#include "write/model/profile.h"

#include <nlohmann/json.hpp>

#include "base/text.h"
#include "base/yaml.h"
#include "write/model/http.h"

namespace lorimer::model {
namespace {

Path profile_file(const std::string& name) {
  Strings known;
  for (const Path& file : files_below(resource("configs/models"))) {
    if (file.stem() == lower(name) || file.filename() == name) return file;
    known.push_back(file.stem());
  }
  if (fs::is_regular_file(name)) return name;
  throw Error("LLM={} is neither a file nor one of the profiles: {}", name, join(known, ", "));
}

Profile load_profile(const Path& file) {
  Profile profile = load_yaml<Profile>(file);
  const auto require = [&file](bool holds, std::string_view demand) {
    if (!holds) throw Error("{}: {}", file.string(), demand);
  };
  require(nlohmann::json::parse(profile.extra, nullptr, false).is_object(), "extra must be a JSON object");
  require(profile.grammar_field.empty() || profile.grammar_field.starts_with('/'),
          "grammar_field must start with \"/\"");
  require(profile.parallel > 0 && profile.timeout > 0 && profile.max_output > 0,
          "parallel, timeout and max_output must be above 0");
  require(profile.context > profile.max_output, "context must be larger than max_output");
  return profile;
}

/// Ollama cuts a long prompt without a word, so its window must be known beforehand. Its port tells it.
Profile profile_for(const std::string& url) {
  if (!has_text(url + "/", ":11434/")) return {};
  const Profile ollama = load_profile(profile_file("ollama"));
  return {.context = ollama.context, .max_output = ollama.max_output};
}

// The messages leave the address out, since it may hold a secret.
std::string base_address(std::string url) {
  if (!url.starts_with("http://") && !url.starts_with("https://")) {
    throw Error("the model's address (LLM_URL, or url in the profile) must start with http:// or https://");
  }
  if (url.find_first_of("@?") != std::string::npos) {
    throw Error("the model's address may hold no password or query; give the key in the environment");
  }
  for (const std::string_view ending : {"/", "/chat/completions"}) {
    while (url.ends_with(ending)) url.resize(url.size() - ending.size());
  }
  return url;
}

}  // namespace

std::string Profile::host() const {
  return host_of(url);
}

std::string Profile::key() const {
  const char* const value = std::getenv(key_variable.c_str());
  return value == nullptr ? "" : trim(value);
}

std::optional<Profile> choose_profile(const Choice& choice) {
  const std::string llm = trim(choice.llm);
  const std::string url = trim(choice.url);
  const std::string model = trim(choice.model);
  if (llm.empty() && url.empty()) {
    if (!model.empty()) throw Error("LLM_MODEL needs LLM_URL or LLM to say where the model runs");
    return std::nullopt;
  }
  Profile profile = llm.empty() ? profile_for(url) : load_profile(profile_file(llm));
  profile.url = base_address(url.empty() ? profile.url : url);
  if (!model.empty() && model != profile.model) {
    // The profile's prices are those of its own model.
    if (!profile.model.empty()) profile.input_price = profile.output_price = 0;
    profile.model = model;
  }
  return profile;
}

}  // namespace lorimer::model
