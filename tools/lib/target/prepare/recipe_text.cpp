#include "target/prepare/recipe_text.h"

#include <yaml-cpp/yaml.h>

namespace lorimer::prepare {
namespace {

const std::map<std::string_view, std::string_view> kComments = {
    {"debian", "The Debian source package to take when no SOURCE is given."},
    {"upstream", "What the Dockerfile fetches. Left empty, the head of the source's own remote."},
    {"packages", "What apt must install for the build, here and in the Dockerfile."},
    {"build", "Commands for bash, run in a copy of the sources. Every compiler that they call instruments."},
    {"libraries", "The static archives that the build makes, in link order."},
    {"link_flags", "What else a harness links. Write -l:libname.a: shared libraries do not ship with it."},
    {"application", "True if `libraries` holds a program, made by `archive-objects --application`."},
    {"headers", "The public headers, as a caller includes them. Harnesses call only what these declare."},
    {"include_dirs", "Where those headers are, after the build."},
    {"defines", "Macros that a caller must define, as NAME or NAME=value."},
    {"language", "That of the public headers, and so of the harnesses: c or c++."},
    {"standard", "The C++ standard that a caller is compiled with, as after -std=."},
    {"runtime_data", "Files or folders that the library loads when it runs."},
    {"baseline", "The project's own harnesses, for `make compare`."},
    {"hints", "Corrections: functions to leave out, the only ways in, roles, ownership, further seeds."},
};

template <class T>
void emit(YAML::Emitter& out, const T& value) {
  if constexpr (Record<T>) {
    out << YAML::BeginMap;
    for_each_field(value, [&](std::string_view name, const auto& field) {
      out << YAML::Key << std::string(name) << YAML::Value;
      emit(out, field);
    });
    out << YAML::EndMap;
  } else if constexpr (std::is_same_v<T, std::vector<project::BaselineHarness>>) {
    out << (value.empty() ? YAML::Flow : YAML::Block) << YAML::BeginSeq;
    for (const project::BaselineHarness& harness : value) emit(out, harness);
    out << YAML::EndSeq;
  } else if constexpr (std::is_same_v<T, std::string>) {
    if (has_text(value, "\n")) {
      out << YAML::Literal << trim(value);
    } else {
      out << value;
    }
  } else {
    out << YAML::Flow << value;
  }
}

}  // namespace

std::string recipe_text(const project::Recipe& recipe) {
  std::string text =
      "# The recipe as Lorimer worked it out. To correct it, edit a copy and pass that as RECIPE=.\n"
      "# Whichever of build, libraries and headers you leave empty is worked out again.\n";
  for_each_field(recipe, [&](std::string_view name, const auto& field) {
    if (name == "debian" && recipe.debian.package.empty()) return;
    if (name == "baseline" && recipe.baseline.harnesses.empty()) return;
    if ((name == "language" && recipe.language.empty()) || (name == "standard" && recipe.standard.empty()))
      return;
    YAML::Emitter out;
    out << YAML::BeginMap << YAML::Key << std::string(name) << YAML::Value;
    emit(out, field);
    out << YAML::EndMap;
    text += fmt::format("\n# {}\n{}\n", kComments.at(name), out.c_str());
  });
  return text;
}

}  // namespace lorimer::prepare
