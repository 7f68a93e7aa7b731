#include "learn/flow/room.h"

#include "learn/flow/names.h"

namespace lorimer::flow {
namespace {

using facts::Shape;

/// How many of these words a query has. 0 unless it names a size, and nothing else but those.
size_t fit(const std::string& query, const Strings& own) {
  Strings words = words_of(query);
  if (words.empty() || !has_word(words.back(), "size bytes length")) return 0;
  words.pop_back();
  std::erase(words, "get");

  return std::ranges::all_of(words, [&](const std::string& word) { return contains(own, word); })
             ? words.size()
             : 0;
}

}  // namespace

std::optional<std::pair<size_t, size_t>> picture_sides(const Api& api, const facts::Function& function) {
  std::vector<size_t> widths;
  std::vector<size_t> heights;
  for (size_t i = 0; i < function.parameters.size(); ++i) {
    const facts::Parameter& parameter = function.parameters[i];
    if (!api.shape(parameter.type).is(Shape::kInteger)) continue;
    if (mentions(parameter.name, "width") || parameter.name == "w") widths.push_back(i);
    if (mentions(parameter.name, "height") || parameter.name == "h") heights.push_back(i);
  }
  if (widths.size() != 1 || heights.size() != 1) return std::nullopt;
  return std::pair(widths[0], heights[0]);
}

std::string picture_room(const Api& api, const facts::Function& function, size_t buffer) {
  const auto sides = picture_sides(api, function);
  const facts::Parameter& pixels = function.parameters[buffer];
  const Shape shape = api.shape(pixels.type);
  if (!sides || shape.pointers != 1 || shape.is_object() ||
      !mentions(pixels.name, "buf raster pixel image data src dst out rgb bgr rgba bgra argb"))
    return "";
  const std::string sample = shape.base == Shape::kVoid
                                 ? "4"
                                 : fmt::format("sizeof({})", api.facts.types.pointee(pixels.type).declare());
  return fmt::format("fuzz_picture_size(${}, ${}, {})", sides->first, sides->second, sample);
}

std::string row_room(const Api& api, const facts::Function& function, size_t rows) {
  const auto fields = api.facts.types.structures.find(api.shape(function.parameters[0].type).name);
  const facts::Parameter& list = function.parameters[rows];
  if (fields == api.facts.types.structures.end() || !mentions(list.name, "rows lines") ||
      !mentions(function.name, kParsing))
    return "";
  const facts::Type sample = api.facts.types.pointee(api.facts.types.pointee(list.type));
  for (const std::string_view name : {"output_width", "out_width", "width"}) {
    if (std::ranges::count(fields->second, name, &facts::Variable::name) > 0)
      return fmt::format("4 * sizeof({}) * $0->{}", sample.declare(), name);
  }
  return "";
}

std::string queried_room(const Api& api, const facts::Function& function, const std::string& buffer) {
  const Shape subject = api.shape(function.parameters[0].type);
  if (!subject.is_object() || subject.pointers > 1) return "";
  // One word in common is only the library's prefix.
  std::pair<size_t, std::string> best = {1, ""};
  const Strings own = words_of(function.name + "_" + buffer);
  const auto consider = [&](const std::string& query, std::string_view argument) {
    if (const size_t words = fit(query, own); words > best.first)
      best = {words, fmt::format("{}({})", query, argument)};
  };
  for (const facts::Function& query : api.facts.functions) {
    if (query.parameters.size() == 1 && api.shape(query.result).is(Shape::kInteger) &&
        api.shape(query.parameters[0].type).name == subject.name)
      consider(query.name, "$0");
  }
  for (const facts::Macro& macro : api.facts.macros) {
    if (macro.parameters.size() == 1 && macro.parameters[0] == function.parameters[0].name)
      consider(macro.name, has_text(macro.body, "->") ? "$0" : "*$0");
  }
  return best.second;
}

}  // namespace lorimer::flow
