#include "learn/flow/lengths.h"

#include "learn/flow/names.h"

namespace lorimer::flow {
namespace {

using facts::Parameter;
using facts::Shape;
using facts::Use;

bool is_buffer(const Api& api, const Parameter& parameter) {
  const Shape shape = api.shape(parameter.type);
  if (shape.is(Shape::kVoid, 1)) {
    const bool touched =
        parameter.is(Use::kIndexed) || parameter.is(Use::kRead) || parameter.is(Use::kWritten);
    return (touched || shape.constant || mentions(parameter.name, "buf")) &&
           !mentions(parameter.name, "user opaque cookie context ctx state");
  }
  if (shape.is(Shape::kByte, 1)) return true;
  const bool elements = shape.base == Shape::kInteger || shape.base == Shape::kReal ||
                        (shape.base == Shape::kStructure && api.objects.of(shape).sort == Sort::kPlain);
  return elements && shape.pointers == 1 && parameter.is(Use::kIndexed);
}

/// `buffer` is the one right before it, if any.
bool is_length(const Api& api, const Parameter& parameter, const Parameter* buffer) {
  const Shape shape = api.shape(parameter.type);
  if (shape.base != Shape::kInteger || shape.pointers > 1) return false;
  const bool says_source = has_word(parameter.name, "src source");
  if (shape.pointers == 1 && ((!parameter.is(Use::kRead) && !says_source) || parameter.is(Use::kIndexed)))
    return false;
  if (buffer != nullptr && parameter.name.starts_with(buffer->name) &&
      has_word(parameter.name.substr(buffer->name.size()), "len length size"))
    return true;
  if (mentions(parameter.name,
               "flag level mode type offset index width height depth line stride pitch pixel") ||
      has_word(parameter.name, "row col column x y rep per"))
    return false;
  const bool counts =
      parameter.name.starts_with('n') && !parameter.name.starts_with("no") && parameter.masked_with.empty();
  return mentions(parameter.name, kLengthWords) ||
         (buffer != nullptr &&
          (counts || has_text(parameter.type.base, "size") || parameter.is(Use::kOffset)));
}

bool is_output(const Api& api, const Parameter& buffer) {
  return !api.shape(buffer.type).constant && (buffer.is(Use::kWritten) || !buffer.is(Use::kRead));
}

constexpr int kByName = 16;
constexpr int kByDirection = 8;

struct Option {
  int score;
  size_t length;
  size_t buffer;
};

int closeness(size_t length, size_t buffer) {
  if (buffer + 1 == length) return 4;
  if (length + 1 == buffer) return 2;
  return buffer + 2 == length ? 1 : 0;
}

int affinity(const Api& api, const Parameter& length, const Parameter& buffer) {
  const Strings words = words_of(buffer.name);
  int score = !words.empty() && words[0].size() > 1 && has_text(lower(length.name), words[0]) ? kByName : 0;
  const int outward = is_output(api, buffer) ? kByDirection : -kByDirection;
  if (mentions(length.name, "dst dest out output capacity target")) score += outward;
  if (has_word(length.name, "src source in input")) score -= outward;
  return score;
}

/// As `nText` does beside `zText` or `text`.
bool counts_by_name(const Parameter& length, const Parameter& buffer) {
  const Strings words = words_of(length.name);
  return words.size() == 2 && has_word(words[0], "n num cb") && has_word(buffer.name, words[1]);
}

/// An array of a declared size needs no length, so only a number right behind it is one. Nor does text that
/// ends with a zero, so only a number whose name says so is one.
bool may_measure(const Api& api, const Parameter& length, const Parameter& buffer) {
  if (!buffer.type.extent.empty() && &length != &buffer + 1) return false;
  const Shape shape = api.shape(buffer.type);
  if (!shape.is(Shape::kByte, 1) || !shape.is_signed || !shape.constant || !buffer.is(Use::kScannedForZero))
    return true;
  const bool about_it = length.is(Use::kOffset) || length.name.starts_with(buffer.name) ||
                        has_word(length.name, "buffer buf data text string str");
  const bool says_length = mentions(length.name, "len length size") || counts_by_name(length, buffer);
  if (&length == &buffer + 1 && says_length && about_it) return true;
  const Strings words = words_of(length.name);
  return affinity(api, length, buffer) >= kByDirection ||
         std::ranges::all_of(
             words, [](const std::string& word) { return has_word(word, kLengthWords) || word == "byte"; });
}

}  // namespace

std::map<size_t, size_t> pair_lengths(const Api& api, const facts::Function& function) {
  const std::vector<Parameter>& parameters = function.parameters;
  std::vector<size_t> buffers;
  std::vector<size_t> lengths;
  std::map<size_t, size_t> pairs;
  for (size_t i = 0; i < parameters.size(); ++i) {
    const bool follows_buffer = !buffers.empty() && buffers.back() + 1 == i;
    if (follows_buffer && api.shape(parameters[i].type).is_bytes() &&
        has_word(parameters[i].name, "end limit")) {
      pairs[i] = buffers.back();
      buffers.pop_back();
    } else if (is_buffer(api, parameters[i])) {
      buffers.push_back(i);
    } else if (is_length(api, parameters[i], follows_buffer ? &parameters[i - 1] : nullptr)) {
      lengths.push_back(i);
    }
  }

  std::vector<Option> options;
  // Where buffers and lengths stand in two rows, their order counts and adjacency does not.
  const bool in_rows =
      buffers.size() > 1 && lengths.size() >= buffers.size() && buffers.back() < lengths.front();
  for (size_t l = 0; l < lengths.size(); ++l) {
    for (size_t b = 0; b < buffers.size(); ++b) {
      const bool evident = in_rows && l == b && parameters[lengths[l]].is(Use::kOffset);
      if (!evident && !may_measure(api, parameters[lengths[l]], parameters[buffers[b]])) continue;
      const int by_place = in_rows ? (l == b ? 4 : 0) : closeness(lengths[l], buffers[b]);
      options.push_back(
          {by_place + affinity(api, parameters[lengths[l]], parameters[buffers[b]]), lengths[l], buffers[b]});
    }
  }
  std::ranges::stable_sort(options, std::greater(), &Option::score);
  std::set<size_t> measured;
  for (const auto& [score, length, buffer] : options) {
    if (score > 0 && !pairs.contains(length) && measured.insert(buffer).second) pairs[length] = buffer;
  }
  // A buffer may have a second length: a target below its capacity, or a count of items.
  for (const auto& [score, length, buffer] : options) {
    const bool after_item_size = pairs.contains(length - 1) && pairs.at(length - 1) == buffer &&
                                 affinity(api, parameters[length - 1], parameters[buffer]) < kByName;
    if (score >= kByDirection ||
        (after_item_size && has_word(parameters[length].name, "n nmemb nitems count"))) {
      pairs.try_emplace(length, buffer);
    }
  }
  return pairs;
}

std::optional<size_t> item_count(const Api& api, const facts::Function& function,
                                 const std::map<size_t, size_t>& lengths) {
  const std::vector<Parameter>& parameters = function.parameters;
  const auto is_list = [&](size_t i) {
    if (i >= parameters.size() ||
        std::ranges::any_of(lengths, [i](const auto& pair) { return pair.second == i; }))
      return false;
    return api.shape(parameters[i].type).pointers == 2 &&
           (parameters[i].is(Use::kIndexed) || mentions(parameters[i].name, "rows lines"));
  };
  for (size_t i = 0; i < parameters.size(); ++i) {
    const bool counts = api.shape(parameters[i].type).is(Shape::kInteger) && !lengths.contains(i) &&
                        has_word(parameters[i].name, "n num count rows lines");
    if (counts && (is_list(i - 1) || is_list(i + 1))) return i;
  }
  return std::nullopt;
}

bool is_slice(const Api& api, const Shape& shape) {
  const auto found = api.facts.types.structures.find(shape.name);
  if (found == api.facts.types.structures.end() || shape.pointers > 1) return false;
  const std::vector<facts::Variable>& fields = found->second;
  return fields.size() == 2 && api.shape(fields[0].type).is_bytes() &&
         api.shape(fields[1].type).is(Shape::kInteger) && mentions(fields[1].name, "len length size");
}

Strings length_fields(const Api& api, const facts::Type& header) {
  const Shape shape = api.shape(header);
  const auto fields = api.facts.types.structures.find(shape.name);
  Strings names;
  if (!shape.constant || fields == api.facts.types.structures.end()) return names;
  for (const facts::Variable& field : fields->second) {
    if (api.shape(field.type).is(Shape::kInteger) && mentions(field.name, "len length size"))
      names.push_back(field.name);
  }
  return names;
}

}  // namespace lorimer::flow
