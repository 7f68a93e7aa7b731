#include "learn/probe/sizes.h"

#include <cmath>

#include "learn/contracts/buffers.h"
#include "learn/contracts/lexicon.h"
#include "learn/program/print.h"

namespace lorimer::probe {
namespace {

using contracts::Hypothesis;
using contracts::Shape;
using namespace program;

constexpr size_t kMostTerms = 48;
constexpr int kLargestQuery = 200;
constexpr size_t kMostFits = 3;
/// A prime, so that it shows in a product.
constexpr long kTellingCount = 7;
constexpr long kLargestConstant = 8;
constexpr long kUntoldFactor = 256;
constexpr long kShortOutput = 512;
constexpr long kRoomForShortOutput = 8192;
/// A formula that scores no more is a bound that the samples happen to keep, and not their size.
constexpr double kLooseFit = 3;

struct Term {
  Expression value;
  /// How much speaks for its being a factor.
  double merit = 0;
  bool is_count = false;
};

struct Sample {
  std::vector<long> terms;
  long written = 0;
};

std::set<std::string> kinds_at_hand(const Bench& bench, const Protocol& protocol,
                                    const std::string& function) {
  std::set<std::string> kinds;
  Strings earlier = protocol.path();
  earlier.erase(std::ranges::find(earlier, function), earlier.end());
  for (const std::string& name : earlier) {
    for (const Shape shape : {Shape::kHandle, Shape::kProduct}) {
      for (const Hypothesis* object : bench.contracts.at(name).standing(shape)) kinds.insert(object->kind);
    }
  }
  for (const Hypothesis* object : bench.contracts.at(function).standing(Shape::kHandle))
    kinds.insert(object->kind);
  return kinds;
}

std::vector<Term> terms_for(const Bench& bench, const Protocol& protocol, const std::string& function,
                            const std::string& count) {
  const contracts::Api& api = bench.api;
  std::vector<Term> terms;
  for (const facts::Parameter& parameter : api.function(function).parameters) {
    if (api.shape(parameter.type).is(facts::Shape::kInteger) && parameter.masked_with.empty())
      terms.push_back(
          {variable("$" + parameter.name), parameter.name == count ? 3.0 : 0.5, parameter.name == count});
  }
  if (function == protocol.isf) terms.push_back({variable("#size"), 1.5});
  const std::set<std::string> kinds = kinds_at_hand(bench, protocol, function);
  for (const facts::Function& query : api.facts.functions) {
    Expressions arguments;
    for (const facts::Parameter& parameter : query.parameters) {
      const std::string kind = api.kind_of(parameter.type);
      if (kinds.contains(kind) && api.shape(parameter.type).pointers == 1)
        arguments.push_back(variable("@" + kind));
    }
    const bool named = contracts::says(query.name, "factor");
    if (arguments.empty() || arguments.size() < query.parameters.size() ||
        !api.shape(query.result).is_number() || query.deprecated ||
        (!named && (!contracts::only_reads(api, query) || api.reach(query.name) > kLargestQuery)))
      continue;
    terms.push_back({call(query.name, arguments), (api.usage.is_used(query.name) ? 0.6 : 0) +
                                                      (named ? 0.8 : 0) +
                                                      0.2 * contracts::likeness(query.name, function) -
                                                      0.01 * static_cast<double>(query.name.size())});
  }
  for (const std::string& kind : kinds) {
    for (const facts::Variable& member :
         api.has_fields(kind) ? api.facts.types.structures.at(kind) : std::vector<facts::Variable>()) {
      const bool like = contracts::likeness(member.name, "output") > 0;
      if (api.shape(member.type).is(facts::Shape::kInteger))
        terms.push_back({field(variable("@" + kind), member.name),
                         (contracts::says(member.name, "factor") ? 0.7 : -0.2) + (like ? 0.2 : 0)});
    }
  }
  std::ranges::stable_sort(terms, std::greater(), &Term::merit);
  terms.resize(std::min(terms.size(), kMostTerms));
  return terms;
}

std::vector<Sample> samples_in(const Reading& reading, size_t terms) {
  std::vector<Sample> samples;
  for (const executor::Run& run : reading.runs) {
    std::vector<long> notes;
    for (const executor::Called& called : run.calls) {
      if (called.function.empty()) notes.push_back(called.result);
    }
    for (size_t i = 0; i < run.written.size() && (i + 1) * terms <= notes.size() && i < 2; ++i)
      samples.push_back({{notes.begin() + i * terms, notes.begin() + (i + 1) * terms}, run.written[i]});
  }
  return samples;
}

/// How well the product of those terms explains the samples, with the constant that it needs.
std::pair<double, long> fit(const std::vector<Sample>& samples, const std::vector<size_t>& factors,
                            long item) {
  std::vector<double> ratios;
  for (const Sample& sample : samples) {
    double product = 1;
    for (const size_t factor : factors) product *= static_cast<double>(sample.terms[factor]);
    if (product <= 0 || product > 1 << 24) return {-1, 0};
    ratios.push_back(static_cast<double>(sample.written) / product);
  }
  const double highest = std::ranges::max(ratios);
  const long constant = static_cast<long>(std::ceil(highest / static_cast<double>(item))) * item;
  if (constant > kLargestConstant * item) return {-1, 0};
  // Whole multiples that differ show a factor that nothing tells, such as the bytes of a pixel.
  const auto is_whole = [](double ratio) {
    return ratio - std::floor(ratio) > 0.93 || ratio == std::floor(ratio);
  };
  if (std::ranges::all_of(ratios, is_whole) && std::ranges::min(ratios) + 0.5 < highest && factors.size() > 1)
    return {4, kLargestConstant * item};
  // The last bytes written may happen to look unwritten.
  const auto tight = std::ranges::count_if(
      ratios, [&](double ratio) { return ratio > 0.93 * static_cast<double>(constant); });
  return {6.0 * static_cast<double>(tight) / static_cast<double>(ratios.size()) +
              2 * highest / static_cast<double>(constant) - (constant > item ? 2 : 0),
          constant};
}

std::vector<std::pair<double, Expression>> formulas(const std::vector<Sample>& samples,
                                                    const std::vector<Term>& terms, long item,
                                                    double least_fit) {
  std::vector<std::pair<double, Expression>> ranked;
  std::vector<size_t> factors;
  const std::function<void(size_t)> extend = [&](size_t first) {
    for (size_t next = first; next < terms.size(); ++next) {
      factors.push_back(next);
      auto [score, constant] = fit(samples, factors, item);
      if (score > least_fit) {
        Expression size = {Form::kCast, "", {terms[factors[0]].value}, 0, facts::Type{"size_t"}};
        for (const size_t factor : factors) {
          score += terms[factor].merit - 1.5;
          if (factor != factors[0]) size = apply(size, "*", terms[factor].value);
        }
        ranked.emplace_back(score, constant == 1 ? size : apply(size, "*", number(constant)));
      }
      if (factors.size() < 3) extend(next + 1);
      factors.pop_back();
    }
  };
  extend(0);
  return ranked;
}

/// The sibling that counts rows, or that was taken for the buffer's length and may count larger items.
std::string count_for(const Bench& bench, const std::string& function, size_t position) {
  const contracts::Api& api = bench.api;
  const std::vector<contracts::Claim>& claims = bench.contracts.at(function).parameters;
  const contracts::Claim& claim = claims[position];
  const std::vector<facts::Parameter>& parameters = api.function(function).parameters;
  const auto counted = std::find_if(claim.hypotheses.begin(), claim.hypotheses.begin() + claim.chosen,
                                    [](const auto& one) { return !one.length.empty(); });
  std::string count = counted == claim.hypotheses.begin() + claim.chosen ? "" : counted->length;
  if (api.shape(parameters[position].type).pointers == 2 && position + 1 < parameters.size() &&
      api.shape(parameters[position + 1].type).is_number())
    count = parameters[position + 1].name;
  const auto named = std::ranges::find(parameters, count, &facts::Parameter::name);
  const bool is_free =
      named != parameters.end() && api.shape(named->type).is_number() &&
      std::ranges::none_of(claims, [&](const auto& other) { return other->length == count; });
  return is_free ? count : "";
}

/// What is short for the known documents may grow with a longer one.
Expression room_for_short_output(const contracts::Contract& contract) {
  const auto inputs = contract.standing(Shape::kInput);
  if (std::ranges::none_of(inputs, &Hypothesis::document)) return number(kRoomForShortOutput);
  return apply(number(kRoomForShortOutput), "+", apply(variable("#size"), "*", number(8)));
}

/// As escaped text does: it fits no product, and never takes more than a few bytes for each that came in.
bool grows_with_document(const std::vector<Sample>& samples, const std::vector<Term>& terms) {
  const size_t size =
      std::ranges::find(terms, "#size", [](const Term& term) { return term.value.name; }) - terms.begin();
  return size < terms.size() && !samples.empty() && std::ranges::all_of(samples, [&](const Sample& sample) {
           return sample.written <= kShortOutput + (kLargestConstant - 2) * sample.terms[size];
         });
}

/// Takes out the terms whose own query fails.
std::vector<Sample> samples_of(Bench& bench, const Protocol& protocol, const std::string& function,
                               size_t position, std::vector<Term>& terms) {
  for (;;) {
    protocol::Focus focus = {function, bench.api.function(function).parameters[position].name};
    for (const Term& term : terms) focus.noted.push_back(term.value);
    const Reading reading = bench.read(protocol, &focus, true);
    const auto failed =
        std::ranges::find_if(reading.runs, [](const auto& run) { return run.fault.has_value(); });
    const auto is_culprit = [&](const Term& term) { return term.value.name == failed->fault->function; };
    if (failed == reading.runs.end() || std::erase_if(terms, is_culprit) == 0)
      return samples_in(reading, terms.size());
  }
}

/// The numbers that are not 0 by default. That often means "the first" or "work it out", and any other value
/// is refused unless it suits the document.
contracts::Hypotheses zeros_for(const Bench& bench, const std::string& function, const std::string& count) {
  contracts::Hypotheses zeros;
  const contracts::Places places = bench.api.parameters_of(bench.api.function(function));
  for (size_t i = 0; i < places.size(); ++i) {
    const Hypothesis& standing = *bench.contracts.at(function).parameters[i];
    if (places[i].shape.is(facts::Shape::kInteger) && places[i].name != count &&
        contracts::usual(standing.value).number != 0)
      zeros.push_back({.value = number(0), .name = places[i].name});
  }
  return zeros;
}

contracts::Hypotheses measured(Bench& bench, const Protocol& protocol, const std::string& function,
                               size_t position, const std::string& count) {
  const contracts::Api& api = bench.api;
  contracts::Claim& claim = bench.contracts.at(function).parameters[position];
  const std::vector<facts::Parameter>& parameters = api.function(function).parameters;
  const bool rows = api.shape(parameters[position].type).pointers == 2;
  Hypothesis& unsized = claim.hypotheses[claim.chosen];
  unsized.parts.clear();
  if (!count.empty()) unsized.parts = {{.value = number(rows ? 1 : kTellingCount), .name = count}};

  std::vector<Term> terms = terms_for(bench, protocol, function, rows ? "" : count);
  terms.push_back({number(1), -9});
  std::vector<Sample> samples = samples_of(bench, protocol, function, position, terms);
  const auto idle_in = [](const std::vector<Sample>& all) {
    return std::ranges::count(all, 0, &Sample::written);
  };
  for (const Hypothesis& zero : zeros_for(bench, function, count)) {
    if (idle_in(samples) * 2 <= std::ssize(samples)) break;
    unsized.parts.push_back(zero);
    std::vector<Sample> others = samples_of(bench, protocol, function, position, terms);
    if (!others.empty() && idle_in(others) < idle_in(samples)) {
      samples = std::move(others);
    } else {
      unsized.parts.pop_back();
    }
  }
  if (samples.empty()) return {};
  std::erase_if(samples, [](const Sample& sample) { return sample.written == 0; });
  const long item = contracts::item_size(
      api, rows ? api.facts.types.pointee(parameters[position].type) : parameters[position].type);
  // C++ gives short text as a string, so bare memory is for output of any length.
  const bool may_be_long = api.facts.cxx.has_value();
  auto ranked = samples.empty() ? std::vector<std::pair<double, Expression>>()
                                : formulas(samples, terms, item, may_be_long ? kLooseFit : 0);
  const bool is_short =
      std::ranges::all_of(samples, [](const Sample& sample) { return sample.written <= kShortOutput; });
  if (is_short && count.empty() && (item == 1 || !samples.empty()) && !may_be_long)
    ranked.emplace_back(contains(protocol.path(), function) && function != protocol.isf ? 3 : 7,
                        room_for_short_output(bench.contracts.at(function)));
  if (ranked.empty() && count.empty() && !may_be_long && grows_with_document(samples, terms))
    ranked.emplace_back(0, room_for_short_output(bench.contracts.at(function)));
  // No query may tell a factor, such as a count of channels. One that the document gives is mostly a byte.
  const auto is_multiple = [](const Sample& sample) { return sample.written % kTellingCount == 0; };
  const bool lacks_factor = ranked.empty() && !rows && !count.empty() &&
                            std::ranges::count_if(samples, is_multiple) * 2 > std::ssize(samples);
  if (lacks_factor) ranked.emplace_back(0, apply(variable("$" + count), "*", number(kUntoldFactor * item)));
  std::ranges::stable_sort(ranked, std::greater(), [](const auto& entry) { return entry.first; });
  contracts::Hypotheses fits;
  for (size_t i = 0; i < std::min(ranked.size(), kMostFits); ++i) {
    Hypothesis& fitted = fits.emplace_back(unsized);
    fitted.value = ranked[i].second;
    fitted.source = contracts::Source::kExperiment;
    fitted.evidence = "is written; its size is " +
                      replace_all(replace_all(text_of(fitted.value, api.facts), "$", ""), "@", "");
    if (!rows && !count.empty() && !lacks_factor && contracts::mentions(fitted.value, "$" + count))
      fitted.parts[0].value =
          contracts::one_of({number(512), number(1), number(kTellingCount), number(4096)});
  }
  return fits;
}

}  // namespace

contracts::Hypotheses measured_sizes(Bench& bench, const Protocol& protocol, const std::string& function,
                                     size_t position) {
  const std::string count = count_for(bench, function, position);
  contracts::Hypotheses fits = measured(bench, protocol, function, position, count);
  return fits.empty() && !count.empty() ? measured(bench, protocol, function, position, "") : fits;
}

}  // namespace lorimer::probe
