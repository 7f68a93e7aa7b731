#include "learn/facts/extract.h"

#include "base/json.h"
#include "learn/facts/clients.h"
#include "learn/facts/headers.h"
#include "learn/facts/solve.h"
#include "learn/facts/unit.h"

namespace lorimer::facts {
namespace {

std::vector<Command> compile_commands(const Path& file) {
  std::vector<Command> commands;
  try {
    for (const Json& entry : Json::parse(read_file(file))) {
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

}  // namespace

Facts extract(const project::Layout& layout) {
  const project::Project project = project::load_project(layout);
  Originals originals(layout.tree(project::Variant::kAddress));
  Facts facts = read_headers(project, originals);
  if (project.application && facts.find("main") == nullptr) facts.functions.push_back(application_main());

  ValueGraph graph;
  for (const Command& compiler : compile_commands(layout.compile_commands())) {
    read_unit(preprocess(compiler, originals), originals, facts, graph);
  }
  solve(graph);

  std::erase_if(facts.functions,
                [&](const Function& function) { return !graph.bodies.contains(function.name); });
  for (Function& function : facts.functions) summarize(graph, graph.bodies.at(function.name), function);
  facts.code = std::move(graph.code);
  for (auto& [key, code] : facts.code) {
    std::erase_if(code.refers, [&](const std::string& other) { return !facts.code.contains(other); });
  }
  facts.clients = read_clients(layout.source(), project.client_sources, facts);
  return facts;
}

}  // namespace lorimer::facts
