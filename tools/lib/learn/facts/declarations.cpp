#include "learn/facts/declarations.h"

namespace lorimer::facts {
namespace {

bool has_child(Node node, std::string_view text) {
  return std::ranges::any_of(node.children(), [&](Node child) { return child.text() == text; });
}

Node inner_declarator(Node declarator) {
  if (const Node inner = declarator["declarator"]) return inner;
  if (!declarator.kind().ends_with("parenthesized_declarator")) return {};
  const std::vector<Node> inside = declarator.children();
  return inside.empty() ? Node() : inside.back();
}

std::string declared_name(Node declarator) {
  while (declarator.kind().ends_with("declarator")) declarator = inner_declarator(declarator);
  return std::string(declarator.text());
}

void read_members(Node body, const std::string& key, Types& types) {
  if (body.is("enumerator_list")) {
    Strings names;
    for (const Node enumerator : body.children()) names.emplace_back(enumerator["name"].text());
    types.enums[key] = names;
    return;
  }
  std::vector<Variable> fields;
  for (const Node member : body.children()) {
    for (Declared& field : read_declaration(member, types)) fields.push_back(std::move(field.variable));
  }
  types.structures[key] = std::move(fields);
}

/// `owner` names a structure or an enum that has no tag.
std::string read_specifier(Node specifier, const std::string& owner, Types& types) {
  if (!specifier.is("struct_specifier") && !specifier.is("union_specifier") &&
      !specifier.is("enum_specifier")) {
    return join(split(specifier.text()), " ");
  }
  const std::string_view keyword = specifier.kind().substr(0, specifier.kind().find('_'));
  const Node body = specifier["body"];
  std::string tag(specifier["name"].text());
  if (tag.empty()) tag = "(" + (owner.empty() ? fingerprint(body.text()) : owner) + ")";
  std::string key = fmt::format("{} {}", keyword, tag);
  if (body) read_members(body, key, types);
  return key;
}

void read_parameters(Node list, Type& function, Types& types) {
  function.function = true;
  for (const Node parameter : list.children()) {
    if (parameter.is("variadic_parameter")) {
      function.variadic = true;
    } else if (parameter.is("identifier")) {
      function.parameters.push_back({std::string(parameter.text()), {"int"}});
    } else {
      for (Declared& declared : read_declaration(parameter, types)) {
        if (declared.variable.type.declare() != "void") function.parameters.push_back(declared.variable);
      }
    }
  }
}

// Declarators nest from the type outwards to the name: stars met before a parameter list belong to the
// result, and stars after it make a pointer to the function.
Declared read_declarator(Node declarator, const Type& base, Types& types) {
  Declared declared = {.variable = {declared_name(declarator), base}, .initializer = declarator["value"]};
  Type& type = declared.variable.type;
  for (; declarator.kind().ends_with("declarator"); declarator = inner_declarator(declarator)) {
    const std::string_view kind = declarator.kind();
    if (kind.ends_with("function_declarator")) {
      if (type.function) type = {"void", false, "*"};
      read_parameters(declarator["parameters"], type, types);
      declared.is_function = true;
    } else if (kind.ends_with("pointer_declarator") || kind.ends_with("array_declarator")) {
      declared.is_function = false;
      if (type.function) continue;
      type.array = kind.ends_with("array_declarator");
      const std::string_view size = declarator["size"].text();
      type.extent = size.find_first_not_of("0123456789+-*/() ") == std::string_view::npos ? size : "";
      type.stars += has_child(declarator, "const") ? "*const " : "*";
    }
  }
  return declared;
}

}  // namespace

std::vector<Declared> read_declaration(Node declaration, Types& types) {
  if (declaration.kind().ends_with("_specifier")) {
    read_specifier(declaration, "", types);
    return {};
  }
  const Node specifier = declaration["type"];
  if (!specifier) return {};
  const bool is_typedef = declaration.is("type_definition");
  std::vector<Node> declarators = declaration.children("declarator");
  if (declarators.empty()) declarators.emplace_back();
  const Type base = {read_specifier(specifier, is_typedef ? declared_name(declarators[0]) : "", types),
                     has_child(declaration, "const")};

  std::vector<Declared> all;
  for (const Node declarator : declarators) {
    Declared declared = read_declarator(declarator, base, types);
    declared.is_static = has_child(declaration, "static");
    declared.is_extern = has_child(declaration, "extern");
    if (!is_typedef) {
      all.push_back(std::move(declared));
    } else if (declared.variable.name != base.base) {
      types.typedefs[declared.variable.name] = declared.variable.type;
    }
  }
  return all;
}

}  // namespace lorimer::facts
