#include "learn/facts/body.h"

#include "learn/facts/expressions.h"

namespace lorimer::facts {
namespace {

constexpr int kLongestAssertion = 4;

class StatementReader : public ExpressionReader {
 public:
  using ExpressionReader::ExpressionReader;

  void read_statement(Node statement) override {
    const std::string_view kind = statement.kind();
    if (kind == "declaration" || kind == "type_definition") return read_locals(statement);
    if (kind == "switch_statement") return read_switch(statement);
    if (kind == "return_statement") {
      for (const Node value : statement.children()) read_return(value);
      return;
    }
    if (!kind.ends_with("_statement") && kind != "else_clause" && kind != "ERROR") {
      if (!kind.ends_with("_identifier")) evaluate(statement);
      return;
    }
    const Node condition = statement["condition"];
    for (const Node child : statement.children()) {
      if (condition && child.start() == condition.start()) {
        test(child);
      } else {
        read_statement(child);
      }
    }
  }

 private:
  void read_locals(Node declaration) {
    for (const Declared& local : read_declaration(declaration, unit_.types)) {
      if (local.is_function) continue;
      const SlotId slot = declare(local.variable);
      graph_[slot].origins.borrowed = local.is_static;
      if (local.initializer) initialize(slot, unit_.types.shape_of(local.variable.type), local.initializer);
    }
  }

  void read_switch(Node statement) {
    const Operand subject = evaluate(statement["condition"]);
    for (const Node label : statement["body"].children()) {
      if (!label.is("case_statement") || !label["value"]) continue;
      ++code_.branches;
      compare(subject, label["value"], true);
    }
    read_statement(statement["body"]);
  }

  void read_return(Node value) {
    const Values values = evaluate(value).values;
    graph_.flow(values, body_.result);
    Origins& origins = graph_[body_.result].origins;
    if (contains(split("== != < > <= >= && || !"), value.bare()["operator"].text())) {
      for (const char* truth : {"0", "1"}) add_once(origins.constants, truth);
    } else if (values.empty() && !value.bare().is("null")) {
      origins.computed = true;
    }
  }
};

/// The constant of the first `return` that no condition guards and no label precedes.
std::string final_return(const Unit& unit, Node body) {
  for (const Node statement : body.children()) {
    if (statement.is("labeled_statement")) break;
    if (!statement.is("return_statement") || statement.children().empty()) continue;
    const Node value = statement.children()[0];
    const std::optional<long> number = literal_value(value.text());
    const std::string name = unit.constant_name(value);
    return name.empty() && number ? std::to_string(*number) : name;
  }
  return "";
}

/// The conditions of `assert` statements at the top level of a body, as they were written.
Strings entry_assertions(const Unit& unit, Node body, const std::vector<Variable>& parameters) {
  std::map<std::string, std::string> placeholders;
  for (size_t i = 0; i < parameters.size(); ++i) placeholders[parameters[i].name] = fmt::format("${}", i);
  Strings assertions;
  for (const Node statement : body.children()) {
    if (statement.is("declaration")) continue;
    if (!has_text(statement.text(), "__assert_fail")) break;
    auto place = unit.source.places.at(statement.row());
    std::string line;
    for (int taken = 0; taken < kLongestAssertion && !has_text(line, ");"); ++taken, ++place.line)
      line += " " + trim(unit.originals.line(place));
    const size_t open = line.find('(');
    const size_t close = line.find(");");
    if (close == std::string::npos || !has_text(lower(line.substr(0, open)), "assert")) continue;
    assertions.push_back(rename_identifiers(trim(line.substr(open + 1, close - open - 1)), placeholders));
  }
  return assertions;
}

}  // namespace

void read_body(Unit& unit, const std::string& key, const Declared& function, Node body) {
  Body& summary = unit.graph.bodies[key];
  StatementReader reader(unit, summary, unit.graph.code[key]);
  summary.file = unit.file_of(body);
  summary.type = function.variable.type;
  for (Variable parameter : function.variable.type.parameters) {
    parameter.type.array = false;
    const SlotId slot = reader.declare(parameter);
    unit.graph[slot].origins.parameters = {static_cast<int>(summary.parameters.size())};
    unit.graph[slot].output = reader.add_slot();
    summary.parameters.push_back(slot);
  }
  summary.result = reader.add_slot();
  reader.read_statement(body);
  summary.final_return = final_return(unit, body);
  summary.assertions = entry_assertions(unit, body, summary.type.parameters);
}

void read_table(Unit& unit, const std::string& key, const Declared& global) {
  Body unused;
  StatementReader(unit, unused, unit.graph.code[key])
      .initialize(unit.graph.shared_slot(key), unit.types.shape_of(global.variable.type), global.initializer);
}

}  // namespace lorimer::facts
