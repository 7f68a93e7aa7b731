#include "learn/contracts/suggestions.h"

#include "base/regex.h"
#include "learn/contracts/buffers.h"

namespace lorimer::contracts {
namespace {

using facts::Use;
using Base = facts::Shape;

/// std::regex recurses on each character.
constexpr size_t kLongestLine = 400;
constexpr long kLargestOutput = 1 << 20;
constexpr std::string_view kResult = "return";

size_t position_of(const Api& api, const std::string& function, const std::string& name) {
  const std::vector<facts::Parameter>& parameters = api.function(function).parameters;
  const auto found = std::ranges::find(parameters, name, &facts::Parameter::name);
  if (found == parameters.end()) throw Error("{} has no parameter `{}`", function, name);
  return found - parameters.begin();
}

Place place_of(const Api& api, const std::string& function, const std::string& name) {
  return api.parameters_of(api.function(function)).at(position_of(api, function, name));
}

template <class AnyContract>
auto& claim_of(const Api& api, AnyContract& contract, const std::string& place) {
  return place == kResult ? contract.result : contract.parameters[position_of(api, contract.function, place)];
}

Expression value_for(const Api& api, const Place& place, const std::string& word) {
  if (word == "NULL" && place.shape.pointers > 0) return program::null();
  if (word.size() > 1 && word.starts_with('"') && word.ends_with('"') && place.shape.is(Base::kByte, 1) &&
      place.shape.constant) {
    if (place.is(Use::kOpened) || place.is(Use::kCreated) || place.is(Use::kFormat))
      throw Error("`{}` names a file or is a format, so it gets no proposed text", place.name);
    return program::text(word.substr(1, word.size() - 2));
  }
  if (Expression constant = constant_in(api, word); constant && place.shape.is_number()) return constant;
  throw Error("{} is no number, public constant, text or NULL that `{}` can take", word, place.name);
}

Hypothesis values_in(const Api& api, const Suggestion& suggestion) {
  const Place place = place_of(api, suggestion.function, suggestion.place);
  Expressions values;
  for (const std::string& word : suggestion.words) values.push_back(value_for(api, place, word));
  if (values.empty()) throw Error("it names no value");
  return {.value = one_of(values)};
}

Hypothesis buffer_in(const Api& api, const Suggestion& suggestion) {
  const Place place = place_of(api, suggestion.function, suggestion.place);
  const bool is_document = suggestion.verb == "document";
  if (!is_buffer(place) || (!is_document && place.shape.constant))
    throw Error("`{}` is no buffer that could be that", place.name);
  Hypothesis buffer = {.shape = is_document ? Shape::kInput : Shape::kOutput, .document = is_document};
  if (is_document && suggestion.words.empty()) {
    buffer.spare = item_size(api, place.type);
    return buffer;
  }
  if (suggestion.words.size() != 1) throw Error("`{}` takes one word, for the size", suggestion.verb);
  if (const Expression size = constant_in(api, suggestion.words[0]); size && !is_document) {
    if (size.number < 1 || size.number > kLargestOutput)
      throw Error("an output has 1 to {} bytes", kLargestOutput);
    buffer.value = size;
    return buffer;
  }
  const Place length = place_of(api, suggestion.function, suggestion.words[0]);
  if (length.name == place.name || !(length.shape.is_number() || length.shape.is(Base::kInteger, 1)))
    throw Error("`{}` cannot tell a length", length.name);
  buffer.length = length.name;
  return buffer;
}

Hypothesis release_in(const Api& api, const Contracts& contracts, const Suggestion& suggestion) {
  const Hypotheses& known = claim_of(api, contracts.at(suggestion.function), suggestion.place).hypotheses;
  const auto made = std::ranges::find_if(known, [](const Hypothesis& one) {
    return one.shape == Shape::kProduct || one.shape == Shape::kBytes;
  });
  if (made == known.end()) throw Error("the call hands out no object or memory there");
  const std::string name = join(suggestion.words, " ");
  const auto takes_it = [&](const facts::Type& type) {
    return api.shape(type).is(Base::kVoid, 1) ||
           (made->kind.empty() ? api.shape(type).is_bytes() : api.kind_of(type) == made->kind);
  };
  const facts::Function* releaser = api.facts.find(name);
  if (releaser == nullptr || releaser->parameters.size() != 1 || !takes_it(releaser->parameters[0].type) ||
      !contracts.at(name).excluded.empty())
    throw Error("\"{}\" is no public function that may be called with only that", name);
  Hypothesis owned = *made;
  owned.ownership = Ownership::kOwned;
  owned.releaser = name;
  return owned;
}

void put_first(Claim& claim, const Hypothesis& hypothesis) {
  if (!claim.hypotheses.empty() && claim->source == Source::kHint) throw Error("the recipe settles that");
  claim.hypotheses.insert(claim.hypotheses.begin(), hypothesis);
  claim.chosen = 0;
}

}  // namespace

std::string Suggestion::text() const {
  return trim(fmt::format("{}.{}: {} {}", function, place, verb, join(words, " ")));
}

std::string Suggestion::evidence() const {
  return fmt::format("is as proposed in \"{}\"", text());
}

std::optional<Suggestion> suggestion_in(const std::string& line) {
  static const std::regex form =
      regex_of(R"(\s*([\w:]+(?:\([^)]*\))?)\.(\w+):\s*(value|document|output|released-by)(\s.*)?\s*)");
  static const std::regex word = regex_of(R"("[^"]*"|[^\s,]+)");
  std::smatch match;
  if (line.size() > kLongestLine || !std::regex_match(line, match, form)) return std::nullopt;
  const std::string rest = match[4];
  return Suggestion{match[1], match[2], match[3],
                    Strings(std::sregex_token_iterator(rest.begin(), rest.end(), word), {})};
}

void apply_suggestion(const Api& api, Contracts& contracts, const Suggestion& suggestion) {
  const auto found = contracts.find(suggestion.function);
  if (found == contracts.end()) throw Error("{} is no public function", suggestion.function);
  Contract& contract = found->second;
  if (!contract.excluded.empty())
    throw Error("the rules never call {}: {}", contract.function, contract.excluded);
  Hypothesis hypothesis = suggestion.verb == "value"         ? values_in(api, suggestion)
                          : suggestion.verb == "released-by" ? release_in(api, contracts, suggestion)
                                                             : buffer_in(api, suggestion);
  hypothesis.source = Source::kGuess;
  hypothesis.evidence = suggestion.evidence();
  hypothesis.sure = false;
  if (!hypothesis.document) return put_first(claim_of(api, contract, suggestion.place), hypothesis);
  const size_t position = position_of(api, contract.function, suggestion.place);
  auto opening = std::ranges::find(contract.openings, position, &Opening::parameter);
  if (opening == contract.openings.end()) opening = contract.openings.insert(opening, Opening{position});
  put_first(opening->claim, hypothesis);
}

bool stands(const Api& api, const Contracts& contracts, const Suggestion& suggestion) {
  const auto found = contracts.find(suggestion.function);
  return found != contracts.end() &&
         claim_of(api, found->second, suggestion.place)->evidence == suggestion.evidence();
}

Path suggestions_in(const project::Layout& layout) {
  return layout.root() / "proposals.txt";
}

Strings apply_stored_suggestions(const project::Layout& layout, const Api& api, Contracts& contracts) {
  Strings functions;
  if (!fs::exists(suggestions_in(layout))) return functions;
  for (const std::string& line : split(read_file(suggestions_in(layout)), "\r\n")) {
    try {
      const std::optional<Suggestion> suggestion = suggestion_in(line);
      if (!suggestion) throw Error("it is not of the form of a contract");
      apply_suggestion(api, contracts, *suggestion);
      add_once(functions, suggestion->function);
    } catch (const Error& error) {
      say("note: \"{}\" in {} is left out: {}", line, suggestions_in(layout).filename().string(),
          error.what());
    }
  }
  return functions;
}

}  // namespace lorimer::contracts
