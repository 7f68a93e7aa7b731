#include "learn/facts/clients.h"

#include "learn/facts/syntax.h"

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

class ClientReader {
 public:
  explicit ClientReader(const Facts& api) {
    for (const Function& function : api.functions) names_.insert(function.name);
    for (const Macro& macro : api.macros) names_.insert(macro.name);
  }

  void read_file(const std::string& file, std::string_view text) {
    const SyntaxTree tree(text);
    read_definitions(file, tree.root());
  }

  std::vector<Client> clients;

 private:
  void read_definitions(const std::string& file, Node node) {
    if (!node.is("function_definition") && !node.is("compound_statement")) {
      for (const Node child : node.children()) read_definitions(file, child);
      return;
    }
    Client client = {.place = fmt::format("{}:{}", file, node.row() + 1)};
    read(node, client, false, "");
    std::set<std::string> called;
    for (const ClientCall& call : client.calls) called.insert(call.function);
    if (std::ranges::all_of(called,
                            [&](const std::string& name) { return examples_[name] >= kEnoughExamples; })) {
      return;
    }
    for (const std::string& name : called) ++examples_[name];
    clients.push_back(std::move(client));
  }

  void read(Node node, Client& client, bool in_loop, std::string_view target) {
    if (node.is("assignment_expression") || node.is("init_declarator")) {
      const bool declares = node.is("init_declarator");
      const Node left = node[declares ? "declarator" : "left"];
      const Node right = node[declares ? "value" : "right"];
      if (left.is("field_expression"))
        client.assigned[std::string(left["field"].text())] = argument_text(right);
      const size_t name = left.text().find_first_not_of("* ");
      return read(right.bare(), client, in_loop, left.text().substr(std::min(name, left.text().size())));
    }
    in_loop |= node.is("while_statement") || node.is("for_statement") || node.is("do_statement");
    for (const Node child : node.children()) read(child, client, in_loop, "");
    if (!node.is("call_expression") || client.calls.size() >= kMostCalls) return;
    ClientCall call = {std::string(node["function"].text()), {}, std::string(target), in_loop};
    if (!names_.contains(call.function)) return;
    for (const Node argument : node["arguments"].children())
      call.arguments.push_back(argument_text(argument));
    client.calls.push_back(std::move(call));
  }

  std::set<std::string> names_;
  std::map<std::string, int> examples_;
};

}  // namespace

std::vector<Client> read_clients(const Path& folder, const Strings& files, const Facts& api) {
  ClientReader reader(api);
  for (const std::string& file : files) reader.read_file(file, read_file(folder / file));
  return std::move(reader.clients);
}

}  // namespace lorimer::facts
