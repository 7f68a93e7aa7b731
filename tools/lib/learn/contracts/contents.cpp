#include "learn/contracts/contents.h"

namespace lorimer::contracts {
namespace {

/// In a smaller block, any two small numbers may multiply to its size by chance.
constexpr long kLeastTellingExtent = 16;

/// With the fields as each successful call left them.
Places fields_of_result(const Api& api, const facts::Function& function) {
  Place result = {{"", function.result}, function.name, api.shape(function.result)};
  for (const traces::Call& call : api.usage.calls(function.name)) {
    if (!call.result.is_pointer()) continue;
    result.traced.push_back(call.result);
    result.traced.back().before = call.result.after;
  }
  return api.fields_of(result);
}

bool multiply_to_extent(const std::vector<const Place*>& factors, const Place& bytes) {
  for (size_t call = 0; call < bytes.traced.size(); ++call) {
    double size = 1;
    for (const Place* factor : factors) size *= static_cast<double>(factor->traced[call].number);
    if (size != static_cast<double>(bytes.traced[call].extent)) return false;
  }
  return true;
}

}  // namespace

std::optional<Hypothesis> contents_of(const Api& api, const facts::Function& function) {
  const Places fields = fields_of_result(api, function);
  const auto bytes = std::ranges::find_if(fields, [](const Place& one) { return one.shape.is_bytes(); });
  const auto is_telling = [](const traces::Value& block) { return block.extent >= kLeastTellingExtent; };
  if (!is_packet(fields) || bytes == fields.end() || std::ranges::none_of(bytes->traced, is_telling) ||
      std::ranges::any_of(fields, [](const Place& one) { return has_text(one.name, "."); }))
    return std::nullopt;
  Expressions sizes;
  const auto term = [](const Place& field) { return program::variable("$" + field.name); };
  for (auto one = fields.begin(); one != fields.end(); ++one) {
    if (multiply_to_extent({&*one}, *bytes)) sizes.push_back(term(*one));
    const Expression wide = {program::Form::kCast, "", {term(*one)}, 0, facts::Type{"size_t"}};
    for (auto other = one + 1; other != fields.end(); ++other) {
      if (multiply_to_extent({&*one, &*other}, *bytes))
        sizes.push_back(program::apply(wide, "*", term(*other)));
    }
  }
  if (sizes.size() != 1) return std::nullopt;
  return Hypothesis{.shape = Shape::kBytes, .source = Source::kTrace, .value = sizes[0], .name = bytes->name};
}

}  // namespace lorimer::contracts
