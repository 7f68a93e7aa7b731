#include "learn/facts/extract.h"

#include "base/json.h"
#include "learn/facts/abbreviations.h"
#include "learn/facts/bare_handles.h"
#include "learn/facts/clang_types.h"
#include "learn/facts/clients.h"
#include "learn/facts/cxx/extract.h"
#include "learn/facts/disguises.h"
#include "learn/facts/forwarders.h"
#include "learn/facts/measures.h"
#include "learn/facts/methods.h"
#include "learn/facts/solve.h"
#include "learn/facts/unit.h"

namespace lorimer::facts {
namespace {

std::vector<Command> compile_commands(const Path& file) {
  std::vector<Command> commands;
  try {
    for (const Json& entry : parse_json(read_file(file))) {
      commands.push_back({entry.at("arguments").get<Strings>(), entry.at("directory").get<std::string>()});
    }
  } catch (const Json::exception& error) {
    throw Error("{}: {}", file.string(), error.what());
  }
  return commands;
}

/// An application's own way in, which no header declares.
Function application_main() {
  return {
      .name = "main", .result = {"int"}, .parameters = {{"argc", {"int"}}, {"argv", {"char", false, "**"}}}};
}

/// Headers may declare what the build leaves out, and inline functions may call it.
void drop_undefined(const ValueGraph& graph, const std::set<std::string>& in_cxx, Facts& facts) {
  std::set<std::string> missing;
  const auto is_missing = [&](const Function& function) {
    const auto is_gone = [&](const std::string& callee) { return missing.contains(callee); };
    const bool links =
        (graph.bodies.contains(function.name) || in_cxx.contains(function.name)) &&
        (function.form == Form::kSymbol || std::ranges::none_of(graph.code.at(function.name).calls, is_gone));
    if (!links) missing.insert(function.name);
    return !links;
  };
  while (std::erase_if(facts.functions, is_missing) > 0) {
  }
  std::erase_if(facts.globals,
                [&](const Variable& global) { return !graph.variables.contains(global.name); });
}

/// `int f();` says nothing of the parameters, but the definition does.
void adopt_parameters(const Body& body, Function& function) {
  if (!function.parameters.empty()) return;
  for (const Variable& parameter : body.type.parameters)
    function.parameters.push_back({parameter.name, parameter.type});
}

void summarize_fields(const ValueGraph& graph, Facts& facts) {
  for (const auto& [structure, fields] : facts.types.structures) {
    for (const Variable& field : fields) {
      const std::string key = structure + "." + field.name;
      if (const std::optional<SlotId> slot = graph.find_shared(key))
        summarize(graph, *slot, facts.field_uses[key] = {field.name, field.type});
    }
  }
}

/// Of the C files of a C++ library.
std::map<std::string, Code> code_of(const std::vector<Command>& units, Originals& originals) {
  if (units.empty()) return {};
  const Types standard = standard_types();
  Facts unused;
  ValueGraph graph;
  for (const Command& compiler : units)
    read_unit(preprocess(compiler, originals), standard, originals, unused, graph);
  solve(graph);
  return std::move(graph.code);
}

}  // namespace

Facts extract(const project::Layout& layout) {
  const project::Project project = project::load_project(layout);
  Originals originals(layout.tree(project::Variant::kAddress));
  std::vector<Command> c_units = compile_commands(layout.compile_commands());
  std::vector<Command> cxx_units = c_units;
  const auto is_c = [](const Command& unit) { return unit.arguments.back().ends_with(".c"); };
  std::erase_if(c_units, std::not_fn(is_c));
  std::erase_if(cxx_units, is_c);
  if (project.is_cxx()) return cxx::extract_api(project, cxx_units, originals, code_of(c_units, originals));

  Headers headers = read_headers(project, originals);
  Facts facts = std::move(headers.api);
  if (project.application && facts.find("main") == nullptr) facts.functions.push_back(application_main());
  for (const auto& [name, size] : headers.standard.sizes) {
    const Shape shape = headers.standard.shape_of({name});
    if (shape.name.empty() && shape.base != Shape::kFile) facts.types.sizes[name] = size;
  }
  // JSON holds only UTF-8.
  std::erase_if(facts.texts,
                [](const auto& entry) { return parse_json(json_text(entry.second)) != entry.second; });

  ValueGraph graph;
  for (const Command& compiler : c_units) {
    read_unit(preprocess(compiler, originals), headers.standard, originals, facts, graph);
  }
  read_unit(headers.source, headers.standard, originals, facts, graph);
  solve(graph);

  const std::set<std::string> in_cxx =
      cxx::add_implementation(project, cxx_units, originals, facts, graph.code);
  drop_undefined(graph, in_cxx, facts);
  for (Function& function : facts.functions) {
    if (in_cxx.contains(function.name)) continue;
    const Body& body = graph.bodies.at(function.name);
    adopt_parameters(body, function);
    summarize(graph, body, function);
  }
  summarize_fields(graph, facts);
  facts.code = std::move(graph.code);
  for (auto& [key, code] : facts.code) {
    std::erase_if(code.refers, [&](const std::string& other) { return !facts.code.contains(other); });
  }
  add_forwarding_macros(headers, facts);
  for (const Function& function : facts.functions)
    adopt_type(function.result.base, headers.standard, facts.types);
  add_methods(headers, graph, facts);
  expand_abbreviations(graph, facts);
  unmask_opaque_types(facts);
  name_bare_handles(facts);
  facts.clients = read_clients(layout.source(), project.client_sources, facts);
  add_measuring_macros(facts);
  return facts;
}

}  // namespace lorimer::facts
