#include "learn/facts/disguises.h"

namespace lorimer::facts {
namespace {

struct Evidence {
  bool allocated = false;
  bool taken = false;
  bool as_number = false;
};

void weigh(const Type& type, const Origins& origins, const std::set<Use>& uses, bool is_result,
           Evidence& evidence) {
  const long stars = std::ranges::count(type.stars, '*');
  evidence.as_number |= stars == 0 || type.array || uses.contains(Use::kIndexed);
  evidence.allocated |= origins.allocated && stars == (is_result ? 1 : 2);
  evidence.taken |= !is_result && stars == 1;
}

}  // namespace

void unmask_opaque_types(Facts& facts) {
  std::map<std::string, Evidence> by_name;
  for (const Function& function : facts.functions) {
    weigh(function.result, function.returns, {}, true, by_name[function.result.base]);
    for (const Parameter& parameter : function.parameters)
      weigh(parameter.type, parameter.output, parameter.uses, false, by_name[parameter.type.base]);
  }
  for (const auto& [key, fields] : facts.types.structures) {
    for (const Variable& field : fields) by_name[field.type.base].as_number |= field.type.stars.empty();
  }
  for (auto& [name, meaning] : facts.types.typedefs) {
    const Evidence& evidence = by_name[name];
    // A standard name stands for a keyword, and a disguise for a standard name as wide as a pointer.
    const bool may_disguise = facts.types.shape_of(meaning).is(Shape::kInteger) &&
                              facts.types.size_of(meaning) == sizeof(void*) &&
                              facts.types.typedefs.contains(meaning.base) && !meaning.base.starts_with("__");
    if (may_disguise && evidence.allocated && evidence.taken && !evidence.as_number) meaning = {"void"};
  }
}

}  // namespace lorimer::facts
