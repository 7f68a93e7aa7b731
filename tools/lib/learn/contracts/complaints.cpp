#include "learn/contracts/complaints.h"

namespace lorimer::contracts {
namespace {

constexpr int kFewestReporters = 3;

struct Uses {
  int reporters = 0;
  int takers = 0;
  bool is_beside_a_result = false;
};

}  // namespace

std::set<std::string> kinds_of_complaint(const facts::Facts& facts) {
  std::map<std::string, Uses> by_kind;
  for (const facts::Function& function : facts.functions) {
    const facts::Shape result = facts.types.shape_of(function.result);
    bool has_result = result.pointers > 0;
    for (const facts::Parameter& parameter : function.parameters) {
      const facts::Shape shape = facts.types.shape_of(parameter.type);
      if (!shape.is_object()) continue;
      Uses& uses = by_kind[shape.name];
      if (shape.pointers < 2) {
        ++uses.takers;
      } else if (&parameter != &function.parameters.back()) {
        has_result = true;
      } else if (function.parameters.size() > 1 && result.name != shape.name) {
        ++uses.reporters;
        uses.is_beside_a_result |= has_result;
      }
    }
  }
  std::set<std::string> kinds;
  for (const auto& [kind, uses] : by_kind) {
    if (uses.reporters >= kFewestReporters && uses.reporters > 2 * uses.takers && uses.is_beside_a_result)
      kinds.insert(kind);
  }
  return kinds;
}

}  // namespace lorimer::contracts
