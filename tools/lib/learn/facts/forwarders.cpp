#include "learn/facts/forwarders.h"

#include <utility>

#include "learn/facts/constants.h"
#include "learn/facts/declarations.h"

namespace lorimer::facts {
namespace {

constexpr std::string_view kMark = "lorimer_expansion ";

std::string placeholder(size_t index) {
  return fmt::format("lorimer_argument_{}", index);
}

/// By name, what each function-like macro becomes when it is given placeholders.
std::map<std::string, std::string> expansions(Command compiler, std::vector<Macro> macros) {
  // The wrapping that makes a statement of a call.
  for (Macro& macro : macros) {
    if (macro.body.starts_with("do") && std::ranges::count(macro.body, ';') == 1)
      std::erase_if(macro.body, [](char letter) { return has_text("{};", {&letter, 1}); });
  }
  append(compiler.arguments, {"-E", "-P", "-w", "-ferror-limit=0"});
  for (const Macro& macro : expression_macros(macros)) {
    if (!macro.function_like) continue;
    Strings arguments;
    for (size_t i = 0; i < macro.parameters.size(); ++i) arguments.push_back(placeholder(i));
    compiler.input += fmt::format("{0}\"{1}\" {1}({2})\n", kMark, macro.name, join(arguments, ", "));
  }
  std::map<std::string, std::string> found;
  // A macro that cannot take placeholders makes an error, which leaves the others whole.
  for (const std::string& line : lines_of(run(compiler).out)) {
    if (!line.starts_with(kMark)) continue;
    const size_t end = line.find('"', kMark.size() + 1);
    found[line.substr(kMark.size() + 1, end - kMark.size() - 1)] = line.substr(end + 1);
  }
  return found;
}

Node only_child(Node node) {
  const std::vector<Node> children = node.children();
  return children.size() == 1 ? children[0] : Node();
}

/// The expression that is all that a statement does.
Node sole_expression(Node statement) {
  if (statement.is("compound_statement")) return sole_expression(only_child(statement));
  if (statement.is("do_statement") && literal_value(statement["condition"].text()) == 0)
    return sole_expression(statement["body"]);
  return statement.is("expression_statement") ? only_child(statement) : Node();
}

class MacroReader {
 public:
  explicit MacroReader(const Facts& api) : api_(api) {}

  std::optional<Function> read(const Macro& macro, const std::string& expansion) const {
    const std::string source = fmt::format("void f(void) {{ {}; }}", expansion);
    const SyntaxTree tree(source);
    if (tree.root().has_error()) return std::nullopt;
    const Node whole = sole_expression(only_child(tree.root())["body"]);
    Node call = uncast(whole);
    const bool dereferences = call.is("pointer_expression") && call["operator"].is("*");
    if (dereferences) call = uncast(call["argument"]);
    const Function* const target = api_.find(call["function"].bare().text());
    if (target == nullptr) return std::nullopt;

    Function function = *target;
    function.name = macro.name;
    function.form = Form::kMacro;
    function.target = target->name;
    if (!forward(macro, call["arguments"].children(), function)) return std::nullopt;
    if (dereferences) {
      const Shape result = api_.types.shape_of(target->result);
      const bool is_cast_to_one = contains(identifiers_in(expansion), "jmp_buf");
      if ((result.name != "struct __jmp_buf_tag" || result.pointers != 2) && !is_cast_to_one)
        return std::nullopt;
      function.result = {"jmp_buf"};
    } else if (const std::optional<Type> cast = outer_cast(whole)) {
      function.result = *cast;
    }
    if (trim(expansion).starts_with("do ") || trim(expansion).starts_with("do{")) function.result = {"void"};
    if (function.result.declare() == "void") {
      function.returns = {};
      function.final_return.clear();
      function.result_stored = false;
    }
    return function;
  }

 private:
  /// The grammar takes `(name)(value)` for a call even when the name is a type's.
  bool is_cast(Node call) const {
    return call["function"].is("parenthesized_expression") &&
           api_.types.typedefs.contains(std::string(call["function"].bare().text()));
  }

  Node uncast(Node expression) const {
    const Node bare = expression.bare();
    return is_cast(bare) ? uncast(only_child(bare["arguments"])) : bare;
  }

  /// The type that the result is cast to, if that is void or a pointer.
  static std::optional<Type> outer_cast(Node expression) {
    while (expression.is("parenthesized_expression")) expression = only_child(expression);
    Types unused;
    for (const Declared& cast : read_declaration(expression["type"], unused)) {
      const Type& type = cast.variable.type;
      if (!type.function && (type.base == "void" || type.stars.ends_with('*'))) return type;
    }
    return std::nullopt;
  }

  bool is_fixed(Node argument) const {
    if (argument.is("sizeof_expression")) return true;
    if (argument.is("call_expression") && !is_cast(argument)) return false;
    return !argument.text().starts_with("lorimer_argument_") &&
           std::ranges::all_of(argument.children(), [&](Node child) { return is_fixed(child); });
  }

  /// Cuts the target's parameters down to the macro's. False if the macro does more than hand them on.
  bool forward(const Macro& macro, const std::vector<Node>& arguments, Function& function) const {
    const std::vector<Parameter> all = std::exchange(function.parameters, {});
    const bool variadic = !macro.parameters.empty() && macro.parameters.back().ends_with("...");
    size_t fixed = std::ranges::count_if(arguments, [&](Node argument) { return is_fixed(argument); });
    if (fixed + macro.parameters.size() != arguments.size() || (variadic && !function.variadic)) return false;
    function.variadic = variadic;
    for (size_t i = 0; i < macro.parameters.size(); ++i) {
      const auto is_it = [&](Node argument) { return uncast(argument).text() == placeholder(i); };
      const size_t position = std::ranges::find_if(arguments, is_it) - arguments.begin();
      if (position == arguments.size()) return false;
      if (variadic && i + 1 == macro.parameters.size()) {
        // The rest may begin with the target's last named parameters, such as a format.
        if (position + 1 != arguments.size() || position > all.size()) return false;
        for (size_t rest = position; rest < all.size(); ++rest) function.forwarded.push_back(rest);
      } else if (position < all.size()) {
        function.forwarded.push_back(position);
      } else {
        return false;
      }
    }
    for (const int position : function.forwarded) function.parameters.push_back(all[position]);
    renumber(function);
    return true;
  }

  /// What the target's summary says by the position of a parameter.
  static void renumber(Function& function) {
    std::map<std::string, std::string> names;
    for (size_t i = 0; i < function.forwarded.size(); ++i)
      names[fmt::format("${}", function.forwarded[i])] = fmt::format("${}", i);
    std::erase_if(function.assertions, [&](const std::string& assertion) {
      return std::ranges::any_of(identifiers_in(assertion), [&](const std::string& name) {
        return name.starts_with('$') && !names.contains(name);
      });
    });
    for (std::string& assertion : function.assertions) assertion = rename_identifiers(assertion, names);
    const auto renumber_origins = [&](Origins& origins) {
      const std::set<int> positions = std::exchange(origins.parameters, {});
      for (size_t i = 0; i < function.forwarded.size(); ++i) {
        if (positions.contains(function.forwarded[i])) origins.parameters.insert(i);
      }
    };
    renumber_origins(function.returns);
    for (Parameter& parameter : function.parameters) renumber_origins(parameter.output);
  }

  const Facts& api_;
};

}  // namespace

void add_forwarding_macros(const Headers& headers, Facts& api) {
  const std::map<std::string, std::string> expanded = expansions(headers.compiler, api.macros);
  std::vector<Function> functions;
  for (const Macro& macro : api.macros) {
    const auto expansion = expanded.find(macro.name);
    // The library may keep a symbol of that name for old programs, which no header declares any more.
    if (expansion == expanded.end() || api.find(macro.name) != nullptr) continue;
    std::optional<Function> function = MacroReader(api).read(macro, expansion->second);
    if (!function) continue;
    const Declaration& declaration = headers.declarations.at(macro.name);
    function->header = declaration.header;
    function->line = declaration.line;
    if (!declaration.doc.empty()) function->doc = declaration.doc;
    api.code[macro.name].calls = {function->target};
    functions.push_back(std::move(*function));
  }
  append(api.functions, functions);
}

}  // namespace lorimer::facts
