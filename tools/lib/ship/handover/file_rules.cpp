#include "ship/handover/file_rules.h"

#include "base/yaml.h"
#include "ship/ossfuzz/copyright.h"

namespace lorimer::handover {
namespace {

constexpr std::string_view kKeys =
    "main_repo language homepage primary_contact architectures auto_ccs base_os_version blackbox "
    "builds_per_day "
    "coverage_extra_args disabled disable_remediation disable_remediation_pre_review file_github_issue "
    "fuzzing_engines help_url indexer labels run_tests sanitizers selective_unpack vendor_ccs "
    "view_restrictions";
const std::map<std::string, std::string> kChoices = {
    {"language", "c c++ go javascript jvm python rust swift ruby"},
    {"sanitizers", "address memory undefined thread hwaddress coverage introspector none"},
    {"fuzzing_engines", "libfuzzer afl honggfuzz centipede none wycheproof"},
    {"architectures", "x86_64 i386 aarch64"}};

/// A lone value, the items of a list, or their keys where they are maps.
Strings values_of(const YAML::Node& node) {
  if (!node || node.IsNull()) return {};
  if (!node.IsSequence()) return {node.Scalar()};
  Strings values;
  for (const YAML::Node& item : node)
    values.push_back(item.IsMap() && item.size() > 0 ? item.begin()->first.Scalar() : item.Scalar());
  return values;
}

Strings yaml_breaches(const YAML::Node& root) {
  Strings found;
  for (const auto& entry : root) {
    if (!contains(split(kKeys), entry.first.Scalar())) found.push_back("unknown key " + entry.first.Scalar());
  }
  for (const std::string key : {"main_repo", "language"}) {
    if (values_of(root[key]).empty()) found.push_back(key + " is missing");
  }
  for (const auto& [key, choices] : kChoices) {
    for (const std::string& value : values_of(root[key])) {
      if (!contains(split(choices), value)) found.push_back(fmt::format("{} cannot be {}", key, value));
    }
  }
  if (root["fuzzing_engines"] && !contains(values_of(root["fuzzing_engines"]), "libfuzzer"))
    found.emplace_back("libfuzzer is compulsory");
  for (const std::string key : {"primary_contact", "auto_ccs"}) {
    for (const std::string& address : values_of(root[key])) {
      if (!has_text(address, "@") || !has_text(address, "."))
        found.push_back(fmt::format("{} is no e-mail address", address));
    }
  }
  return found;
}

Strings dockerfile_breaches(const std::string& text, const Strings& base_os) {
  Strings found;
  const std::string tag = base_os.empty() || base_os[0] == "legacy" ? "latest" : base_os[0];
  const std::string from = "FROM gcr.io/oss-fuzz-base/base-builder:" + tag;
  if (!contains(lines_of(text), from))
    found.push_back(fmt::format("with this base_os_version it must have the line \"{}\"", from));
  if (has_text(text, "RUN apt-get install") || has_text(text, "RUN apt install"))
    found.emplace_back("it installs without apt-get update");
  return found;
}

/// OSS-Fuzz's presubmit wants the licence, and its header check the line above, in a file that is added.
Strings header_breaches(const std::string& text) {
  Strings found;
  if (!has_text(text, "http://www.apache.org/licenses/LICENSE-2.0"))
    found.emplace_back("it lacks the Apache licence header");
  const std::string wanted = fmt::format("{} {}", ossfuzz::copyright_year(), ossfuzz::kOssFuzzHolder);
  if (!has_text(ossfuzz::copyright_of(text), wanted))
    found.push_back(fmt::format("its header must start with \"Copyright {}\"", wanted));
  return found;
}

}  // namespace

size_t count_files(const Path& directory) {
  return std::ranges::count_if(files_below(directory), [&](const Path& file) {
    return !file.lexically_relative(directory).string().starts_with('.');
  });
}

Strings file_breaches(const std::string& project, const Path& directory) {
  Strings found;
  const auto add = [&](const std::string& file, const Strings& causes) {
    for (const std::string& cause : causes) found.push_back(fmt::format("{}: {}", file, cause));
  };
  if (project.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_-") != std::string::npos ||
      has_text(project, "google") || has_text(project, "g00gle"))
    add(project, {"OSS-Fuzz refuses this name"});
  for (const char* file : {"project.yaml", "Dockerfile", "build.sh"}) {
    if (!fs::exists(directory / file)) return {std::string(file) + ": it is missing"};
  }
  const YAML::Node settings = yaml::parse(directory / "project.yaml");
  add("project.yaml", yaml_breaches(settings));
  add("Dockerfile",
      dockerfile_breaches(read_file(directory / "Dockerfile"), values_of(settings["base_os_version"])));
  for (const std::string& line : lines_of(read_file(directory / "build.sh"))) {
    if (has_text(line.substr(0, line.find('#')), "-lFuzzingEngine"))
      add("build.sh", {"it must link $LIB_FUZZING_ENGINE, not -lFuzzingEngine"});
  }
  for (const Path& file : files_below(directory)) {
    const Path name = file.lexically_relative(directory);
    if (name.extension() == ".zip" && !name.has_parent_path())
      add(name, {"seeds must be zipped by the build"});
    if (ossfuzz::needs_header(name)) add(name, header_breaches(read_file(file)));
  }
  if (const size_t count = count_files(directory); count > kMostFiles)
    add(project, {fmt::format("it has {} files, and OSS-Fuzz's largest project has {}", count, kMostFiles)});
  return found;
}

}  // namespace lorimer::handover
