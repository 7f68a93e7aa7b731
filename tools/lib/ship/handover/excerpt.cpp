#include "ship/handover/excerpt.h"

#include "prove/triage/findings.h"
#include "ship/ossfuzz/seed_list.h"

namespace lorimer::handover {
namespace {

Strings open_inputs(const project::Layout& layout) {
  Strings inputs;
  for (const triage::Finding& finding : triage::load_findings(layout.findings()).findings) {
    if (finding.status != triage::Status::kOpen) continue;
    std::vector<Path> files = {layout.root() / finding.input};
    for (const triage::Exhibit& other : triage::exhibit_of(layout.findings(), finding.id).others())
      files.push_back(other.input());
    for (const Path& file : files) {
      if (fs::is_regular_file(file)) inputs.push_back(read_file(file));
    }
  }
  return inputs;
}

/// The target that a file of the directory belongs to. Empty if it serves all.
std::string target_of(const Path& name) {
  constexpr std::string_view kEnding = "_fuzzer";
  const std::string top = *name.begin();
  const size_t at = top.rfind(kEnding);
  return at == std::string::npos ? "" : top.substr(0, at + kEnding.size());
}

void copy_seed_list(const project::Layout& layout, const Strings& targets, const Strings& secrets,
                    const Path& directory) {
  const ossfuzz::Speller speller(secrets.empty() ? seeds::Pool() : seeds::load_pool(layout));
  ossfuzz::SeedList all = ossfuzz::load_seed_list(layout.oss_fuzz());
  ossfuzz::SeedList kept;
  for (const std::string& target : targets) {
    const int trailer = harness::load_description(directory / (target + ".json")).trailer;
    kept[target] = all[target];
    for (const std::string& secret : secrets) std::erase(kept[target], speller.spell(secret, trailer).line);
  }
  write_file(directory / ossfuzz::kSeedList, ossfuzz::text_of(kept));
}

}  // namespace

void copy_excerpt(const project::Layout& layout, const Strings& targets, const Path& directory) {
  const Strings secrets = open_inputs(layout);
  for (const Path& file : files_below(layout.oss_fuzz())) {
    const Path name = file.lexically_relative(layout.oss_fuzz());
    const std::string target = target_of(name);
    if (has_text("/" + name.string(), "/.") || name.extension() == ".new") continue;
    if (!target.empty() && (!contains(targets, target) || contains(secrets, read_file(file)))) continue;
    fs::create_directories((directory / name).parent_path());
    fs::copy_file(file, directory / name);
  }
  copy_seed_list(layout, targets, secrets, directory);
}

}  // namespace lorimer::handover
