#include "learn/facts/clients.h"

#include "learn/facts/declarations.h"

namespace lorimer::facts {
namespace {

constexpr int kEnoughExamples = 16;
constexpr size_t kMostCalls = 150;
constexpr size_t kLongestArgument = 64;

std::string argument_text(Node argument) {
  Node bare = argument.bare();
  // A macro around one literal only sets its character type.
  if (const std::vector<Node> inside = bare["arguments"].children(); inside.size() == 1) {
    const std::string name(bare["function"].text());
    if (inside[0].kind().ends_with("_literal") && lower(name) != name) bare = inside[0];
  }
  return bare.text().size() > kLongestArgument ? "" : join(lines_of(bare.text()), " ");
}

/// What the surroundings of an expression do with it.
struct Context {
  bool in_loop = false;
  /// The variable that takes its value.
  std::string target;
  std::string test;
};

std::string assigned_name(Node left) {
  while (left.is("pointer_declarator")) left = left["declarator"];
  return std::string(left.text().substr(std::min(left.text().find_first_not_of("* "), left.text().size())));
}

bool is_assertion(Node call) {
  return has_text(lower(call["function"].text()), "assert") && call["arguments"].children().size() == 1;
}

/// How `parent` tests the value of its `child`.
std::string test_by(Node parent, Node child) {
  static const std::map<std::string_view, std::string_view> mirrored = {
      {"==", "=="}, {"!=", "!="}, {"<", ">"}, {">", "<"}, {"<=", ">="}, {">=", "<="}};
  const auto is = [&](std::string_view field) {
    return parent[field] && parent[field].start() == child.start();
  };
  const std::string_view op = parent["operator"].kind();
  if (op == "!") return "!";
  if (op == "&&" || op == "||" || (is("condition") && !parent.is("switch_statement"))) return "true";
  if (!mirrored.contains(op)) return "";
  const std::string other = argument_text(parent[is("left") ? "right" : "left"]);
  return other.empty() ? "" : fmt::format("{} {}", is("left") ? op : mirrored.at(op), other);
}

class ClientReader {
 public:
  explicit ClientReader(const Facts& api) : api_(api) {
    for (const Function& function : api.functions) {
      if (function.form == Form::kMethod) {
        methods_.emplace(function.member, &function);
      } else {
        names_[function.name] = function.name;
      }
    }
    for (const Macro& macro : api.macros) {
      const bool renames = !macro.function_like && api.find(macro.body) != nullptr;
      names_.try_emplace(macro.name, renames ? macro.body : macro.name);
    }
  }

  void read_file(const std::string& file, std::string_view text) {
    const SyntaxTree tree(text);
    if (!methods_.empty()) types_ = api_.types;
    variables_.clear();
    read_definitions(file, tree.root());
  }

  std::vector<Client> clients;

 private:
  void read_definitions(const std::string& file, Node node) {
    if (!node.is("function_definition") && !node.is("compound_statement")) {
      note_variables(node);
      for (const Node child : node.children()) read_definitions(file, child);
      return;
    }
    Client client = {.place = fmt::format("{}:{}", file, node.row() + 1)};
    untested_.clear();
    results_.clear();
    sized_by_.clear();
    read(node, client, {});
    std::set<std::string> called;
    for (const ClientCall& call : client.calls) called.insert(call.function);
    if (std::ranges::all_of(called,
                            [&](const std::string& name) { return examples_[name] >= kEnoughExamples; })) {
      return;
    }
    for (const std::string& name : called) ++examples_[name];
    clients.push_back(std::move(client));
  }

  void note_variables(Node node) {
    if (methods_.empty() || (!node.kind().ends_with("declaration") && !node.is("type_definition"))) return;
    for (const Declared& declared : read_declaration(node, types_))
      variables_[declared.variable.name] = types_.shape_of(declared.variable.type).name;
  }

  void read(Node node, Client& client, Context context) {
    node = node.bare();
    note_variables(node);
    if (node.is("assignment_expression") || node.is("init_declarator")) {
      const bool declares = node.is("init_declarator");
      const Node left = node[declares ? "declarator" : "left"];
      const Node right = node[declares ? "value" : "right"];
      if (left.is("field_expression") && node["operator"].is("="))
        client.assigned[std::string(left["field"].text())] = argument_text(right);
      context.target = assigned_name(left);
      untested_.erase(context.target);
      note_origin(context.target, right.bare());
      return read(right, client, context);
    }
    if (!context.test.empty()) {
      if (const auto result = untested_.extract(std::string(node.text())))
        client.calls[result.mapped()].test = context.test;
    }
    context.in_loop |= node.is("while_statement") || node.is("for_statement") || node.is("do_statement");
    if (is_assertion(node)) {
      read(node["arguments"].children()[0], client, {context.in_loop, "", "true"});
    } else {
      for (const Node child : node.children())
        read(child, client, {context.in_loop, "", test_by(node, child)});
    }
    if (node.is("call_expression") && client.calls.size() < kMostCalls) add_call(node, client, context);
  }

  /// The function of the API whose result this is, at first hand or through a variable. Empty if none.
  std::string origin_of(Node value) const {
    if (value.is("call_expression"))
      return callee_of(value["function"].bare(), value["arguments"].children().size());
    const auto known = results_.find(std::string(value.text()));
    return known == results_.end() ? "" : known->second;
  }

  /// Any call on one number may be an allocation. That shows only once its result is passed as a buffer.
  void note_origin(const std::string& variable, Node value) {
    const std::vector<Node> arguments = value["arguments"].children();
    const std::string size = arguments.size() == 1 ? origin_of(arguments[0].bare()) : "";
    const Function* query = api_.find(size);
    if (query == nullptr ? !size.empty() : api_.types.shape_of(query->result).is_number())
      sized_by_[variable] = size;
    if (const std::string origin = origin_of(value); !origin.empty()) results_[variable] = origin;
  }

  void add_call(Node node, Client& client, const Context& context) {
    const std::vector<Node> arguments = node["arguments"].children();
    ClientCall call = {callee_of(node["function"].bare(), arguments.size()),
                       {},
                       context.target,
                       context.in_loop,
                       context.test};
    if (call.function.empty()) return;
    for (const Node argument : arguments) call.arguments.push_back(argument_text(argument));
    for (const std::string& argument : call.arguments) {
      if (const auto size = sized_by_.find(argument); size != sized_by_.end()) call.sized_by.insert(*size);
    }
    if (call.test.empty() && !call.target.empty()) untested_[call.target] = client.calls.size();
    client.calls.push_back(std::move(call));
  }

  /// Empty if it is not of the API.
  std::string callee_of(Node callee, size_t arguments) const {
    if (callee.is("pointer_expression")) callee = callee["argument"].bare();
    if (!callee.is("field_expression")) {
      const auto name = names_.find(std::string(callee.text()));
      return name == names_.end() ? "" : name->second;
    }
    Node object = callee["argument"].bare();
    if (object.is("subscript_expression") || object.is("pointer_expression"))
      object = object["argument"].bare();
    const auto declared = variables_.find(std::string((object["field"] ? object["field"] : object).text()));
    const std::string structure = declared == variables_.end() ? "" : declared->second;
    Strings matches;
    const auto [first, last] = methods_.equal_range(std::string(callee["field"].text()));
    for (auto entry = first; entry != last; ++entry) {
      const Function& method = *entry->second;
      const size_t named = method.parameters.size();
      if (method.variadic ? arguments < named : arguments != named) continue;
      if (structure.empty() || structure == api_.types.shape_of(method.parameters[0].type).name)
        matches.push_back(method.name);
    }
    return matches.size() == 1 ? matches[0] : "";
  }

  const Facts& api_;
  /// From the name that a client writes to the function's own.
  std::map<std::string, std::string> names_;
  std::multimap<std::string, const Function*> methods_;
  std::map<std::string, int> examples_;
  /// The API's types and the present file's.
  Types types_;
  /// The structure of each variable and field, as last declared.
  std::map<std::string, std::string> variables_;
  /// The variables that hold a result which nothing has tested yet, with the index of the call.
  std::map<std::string, size_t> untested_;
  /// By variable, the function whose result it last got, and the one whose result it was allocated with.
  std::map<std::string, std::string> results_;
  std::map<std::string, std::string> sized_by_;
};

}  // namespace

std::vector<Client> read_clients(const Path& folder, const Strings& files, const Facts& api) {
  ClientReader reader(api);
  for (const std::string& file : files) reader.read_file(file, read_file(folder / file));
  return std::move(reader.clients);
}

}  // namespace lorimer::facts
