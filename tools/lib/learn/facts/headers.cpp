#include "learn/facts/headers.h"

#include "learn/facts/comments.h"
#include "learn/facts/declarations.h"

namespace lorimer::facts {
namespace {

bool stands_for_integer(const Macro& macro, const Facts& api) {
  if (macro.function_like || macro.body.empty() ||
      macro.body.find_first_of("\".{};,*") != std::string::npos) {
    return false;
  }
  const Strings names = identifiers_in(macro.body);
  const auto is_constant = [&](const std::string& name) { return api.constants.contains(name); };
  const bool has_value =
      macro.body.find_first_of("0123456789") != std::string::npos || std::ranges::any_of(names, is_constant);
  return has_value && std::ranges::all_of(names, [&](const std::string& name) {
           return is_constant(name) || api.types.shape_of({name}).is_number();
         });
}

void read_enumerators(Node node, Facts& api) {
  if (!node.is("enumerator_list")) {
    for (const Node child : node.children()) read_enumerators(child, api);
    return;
  }
  std::optional<long> next = 0;
  for (const Node enumerator : node.children()) {
    if (const Node value = enumerator["value"]) next = api.value_of(std::string(value.text()));
    api.constants[std::string(enumerator["name"].text())] = next;
    if (next) ++*next;
  }
}

}  // namespace

Facts read_headers(const project::Project& project, Originals& originals) {
  Command compiler = {.arguments = {"clang", "-x", "c", "-"}, .folder = originals.tree()};
  append(compiler.arguments, project::client_flags(project, originals.tree()));
  for (const std::string& header : project.headers)
    compiler.input += fmt::format("#include \"{}\"\n", header);
  const Preprocessed source = preprocess(compiler, originals);
  const auto is_public = [&](const Place& place) { return contains(project.public_files, *place.file); };

  Facts api;
  const SyntaxTree tree(source.text);
  size_t previous_end = 0;
  for (const Node node : tree.root().children()) {
    const Place& place = source.places.at(node.row());
    const bool deprecated = std::ranges::any_of(
        source.deprecations, [&](size_t at) { return at >= previous_end && at < node.end(); });
    previous_end = node.end();
    read_enumerators(node, api);
    for (const Declared& declared : read_declaration(node, api.types)) {
      const std::string& name = declared.variable.name;
      const Type& type = declared.variable.type;
      if (!declared.is_function || !is_public(place) || api.find(name) != nullptr) continue;
      Function function = {.name = name,
                           .header = *place.file,
                           .line = place.line,
                           .result = type.result(),
                           .variadic = type.variadic,
                           .deprecated = deprecated};
      for (const Variable& parameter : type.parameters)
        function.parameters.push_back({parameter.name, parameter.type});
      function.doc =
          doc_comment(originals.lines(*place.file), place.line, source.places.at(node.last_row()).line);
      api.functions.push_back(std::move(function));
    }
  }
  for (const auto& [macro, place] : source.macros) {
    if (!is_public(place) || macro.body.empty()) continue;
    if (stands_for_integer(macro, api)) {
      api.constants[macro.name] = api.value_of(trim(join(split(macro.body, "()"), " ")));
      if (!api.constants[macro.name]) api.constants[macro.name] = literal_value(macro.body);
    } else {
      api.macros.push_back(macro);
    }
  }
  return api;
}

}  // namespace lorimer::facts
