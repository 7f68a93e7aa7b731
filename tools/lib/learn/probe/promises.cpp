#include "learn/probe/promises.h"

#include "learn/contracts/lexicon.h"
#include "learn/protocol/answers.h"

namespace lorimer::probe {
namespace {

using contracts::Shape;
using protocol::Answer;
using protocol::Check;
using protocol::Promise;
using protocol::Question;
using Answers = std::vector<Answer>;

constexpr size_t kMostSamples = 60;
constexpr size_t kLongestSample = 4096;
constexpr long kNoises = 16;
/// A bug that needs one particular byte shows on a few of them. A loss by design shows on most.
constexpr int kNoisesThatMayFail = 2;
constexpr size_t kMostDecoders = 8;
constexpr size_t kMostNumbers = 24;
constexpr Work kBudgetForPromises = kSecond;

/// Half of them printable, and each of another length.
Strings noises() {
  std::mt19937 random(1);
  Strings all(kNoises);
  for (size_t i = 0; i < all.size(); ++i) {
    while (all[i].size() < 5 + i)
      all[i] += static_cast<char>(i % 2 == 0 ? ' ' + random() % 95 : 1 + random() % 255);
  }
  return all;
}

bool is_printable(const std::string& document) {
  return std::ranges::all_of(document, [](char letter) { return letter >= ' ' && letter <= '~'; });
}

/// What a question was answered on some documents.
struct Heard {
  /// Those that got an answer.
  Strings documents;
  std::set<long> answers;
  std::set<long> sizes;
  size_t echoes = 0;
  size_t bytes = 0;
};

class PromiseFinder {
 public:
  PromiseFinder(Bench& bench, const Knowledge& knowledge, const Protocol& protocol, const Strings& samples)
      : bench_(bench),
        knowledge_(knowledge),
        whole_(protocol),
        path_(protocol),
        end_(bench.spent + kBudgetForPromises) {
    path_.options.clear();
    path_.endings.resize(std::min<size_t>(path_.endings.size(), 1));
    for (const std::string& sample : samples) {
      if (sample.size() <= kLongestSample && samples_.size() < kMostSamples) samples_.push_back(sample);
    }
  }

  /// An encoder takes anything and changes it, which tells it from a parser and from a copy.
  std::optional<Check> round_trip() {
    // Its inverse gives most documents back too, but promises that of none: two may mean the same.
    if (contracts::says(path_.isf, "decoding")) return std::nullopt;
    for (const Answers& output : outputs_of(bench_.contracts, path_)) {
      const Question encoder = {&bench_.contracts, path_, output};
      const Heard heard = hear(encoder, noises());
      if (std::ranges::count_if(heard.documents, is_printable) < kNoises / 2 ||
          heard.answers.size() < heard.documents.size() || heard.echoes == heard.documents.size())
        continue;
      size_t decoders = 0;
      for (const Way& way : knowledge_.ways) {
        if (!way.obstacle.empty() || way.function == path_.isf || is_inexact(way.function)) continue;
        contracts::Contracts contracts = knowledge_.contracts;
        for (const auto& [name, contract] : way.contracts) contracts[name] = contract;
        const std::vector<Answers> outputs = outputs_of(contracts, way.protocol);
        if (outputs.empty() || ++decoders > kMostDecoders) continue;
        for (const Answers& decoded : outputs) {
          auto check = composed(Promise::kRoundTrip, encoder, {&contracts, way.protocol, decoded});
          if (check && holds(*check, heard.documents, kNoisesThatMayFail) && holds(*check, samples_))
            return check;
        }
      }
    }
    return std::nullopt;
  }

  /// Most of what depends on the document must not depend on its pieces, or it is no stream.
  std::optional<Check> pieces() {
    Question question = {&bench_.contracts, path_};
    Strings documents = samples_;
    append(documents, noises());
    const Heard plain = hear(question, documents);
    const bool refuses = plain.documents.size() < documents.size();
    if (plain.documents.empty() || !holds_in_pieces(question, plain.documents)) return std::nullopt;
    int broken = 0;
    for (const auto& candidate : answers_in_pieces()) {
      const Answer& answer = candidate.first;
      const std::vector<protocol::Option>& options = candidate.second;
      Question one = {&bench_.contracts, path_, {answer}};
      one.protocol.options = options;
      const Heard heard = hear(one, plain.documents);
      // What an encoder writes may depend on how much it sees at a time.
      const bool is_encoded = !refuses && heard.sizes.size() > 1 && !answer.block.empty();
      const bool is_known = std::ranges::any_of(question.answers, [&](const Answer& kept) {
        return kept.function == answer.function && !kept.block.empty();
      });
      if (heard.answers.size() < 2 || is_encoded || is_known) continue;
      Question more = question;
      more.answers.push_back(answer);
      for (const protocol::Option& option : options) {
        if (std::ranges::count(more.protocol.options, option.function, &protocol::Option::function) == 0)
          more.protocol.options.push_back(option);
      }
      if (holds_in_pieces(more, plain.documents)) {
        question = more;
      } else if (answer.block.empty()) {
        ++broken;
      }
    }
    // Acceptance alone is not worth reading each input three times.
    const bool is_stream = std::ssize(question.answers) > broken;
    return is_stream ? composed(Promise::kPieces, question, question) : std::nullopt;
  }

  /// A printer keeps what tells documents apart, unlike a getter of some part that happens to parse.
  std::optional<Check> rewriting() {
    const Strings valid = hear({&bench_.contracts, path_}, samples_).documents;
    for (const protocol::Option& option :
         valid.size() < 2 ? std::vector<protocol::Option>() : whole_.options) {
      const contracts::Contract& contract = bench_.contracts.at(option.function);
      if (!contracts::says(option.function, "printing") || is_inexact(option.function) ||
          contract.takes_data() || option.repeats)
        continue;
      Protocol printing = path_;
      printing.options = {option};
      if (!path_.deferred && bench_.contracts.at(path_.isf).makes(option.kind)) printing.endings.clear();
      for (const Answers& output : outputs_of(contract)) {
        const Question question = {&bench_.contracts, printing, output};
        const Heard heard = hear(question, valid);
        size_t bytes = 0;
        for (const std::string& document : heard.documents) bytes += document.size();
        if (heard.answers.size() < 2 || heard.answers.size() * 2 < valid.size() || heard.bytes * 2 < bytes)
          continue;
        auto check = composed(Promise::kRewriting, question, question);
        if (check && holds(*check, valid)) return check;
      }
    }
    return std::nullopt;
  }

  bool is_inexact(const std::string& function) const {
    const std::string doc = join(facts::identifiers_in(bench_.api.function(function).doc), " ");
    return contracts::says(function + " " + doc, "inexact");
  }

 private:
  std::vector<Answers> outputs_of(const contracts::Contract& contract) const {
    std::vector<Answers> all;
    for (const Answer& answer : protocol::answers_of(bench_.api, contract)) {
      if (!answer.block.empty() && answer.count != Answer::kAll) all.push_back({answer});
    }
    if (!contract.standing(Shape::kCallback).empty()) all.push_back({Answer{}});
    return all;
  }

  /// Each call's alone, and then the likeliest of each together, as where a last call writes the rest.
  std::vector<Answers> outputs_of(const contracts::Contracts& contracts, const Protocol& protocol) const {
    std::vector<Answers> all;
    Answers together;
    for (const std::string& function : protocol.path()) {
      const std::vector<Answers> own = outputs_of(contracts.at(function));
      append(all, own);
      if (!own.empty()) together.push_back(own[0][0]);
    }
    if (together.size() > 1) all.push_back(together);
    for (const auto& [kind, makers] : protocol.makers) {
      if (!contracts.at(makers[0]).standing(Shape::kCallback).empty()) all.push_back({Answer{}});
    }
    return all;
  }

  /// Each with the options that it needs.
  std::vector<std::pair<Answer, std::vector<protocol::Option>>> answers_in_pieces() const {
    std::vector<std::pair<Answer, std::vector<protocol::Option>>> all(1);
    const Strings path = path_.path();
    for (auto step = std::ranges::find(path, path_.isf); step != path.end(); ++step) {
      for (const Answer& answer : protocol::answers_of(bench_.api, bench_.contracts.at(*step))) {
        if (*step != path_.isf || !answer.block.empty()) all.push_back({answer, {}});
      }
    }
    for (const protocol::Option& option : whole_.options) {
      const contracts::Contract& contract = bench_.contracts.at(option.function);
      if (option.moment == protocol::Moment::kConfigure && !contract.standing(Shape::kCallback).empty())
        all[0].second.push_back(option);
      if (option.moment > protocol::Moment::kUse || option.repeats || contract.takes_data() ||
          all.size() > kMostNumbers)
        continue;
      for (const Answer& answer : protocol::answers_of(bench_.api, contract))
        all.push_back({answer, {option}});
    }
    return all;
  }

  Reading read(const program::Program& program, const Strings& documents, const std::string& trailer,
               int faults) {
    Strings inputs;
    for (const std::string& document : documents) inputs.push_back(input_of(document, trailer));
    return bench_.read(program, inputs, {.budget = kSecond / 10, .faults = faults});
  }

  Heard hear(const Question& question, const Strings& documents) {
    Heard heard;
    if (documents.empty() || bench_.spent > end_) return heard;
    Reading reading;
    try {
      reading = read(protocol::compose_hearing(bench_.api, question), documents, "", kNoisesThatMayFail + 1);
    } catch (const protocol::Unfit&) {
      return heard;
    }
    for (size_t i = 0; i < reading.runs.size(); ++i) {
      const std::vector<executor::Called>& calls = reading.runs[i].calls;
      if (reading.runs[i].fault || calls.size() < 2 || !calls.end()[-2].function.empty()) continue;
      const long answer = calls.end()[-2].result;
      heard.documents.push_back(documents[i]);
      heard.answers.insert(answer);
      heard.sizes.insert(answer >> 32);
      heard.bytes += answer >> 32;
      heard.echoes += answer == calls.back().result ? 1 : 0;
    }
    return heard;
  }

  std::optional<Check> composed(Promise promise, const Question& first, const Question& second) const {
    if (bench_.spent > end_) return std::nullopt;
    try {
      return protocol::compose_check(bench_.api, promise, first, second);
    } catch (const protocol::Unfit&) {
      return std::nullopt;
    }
  }

  bool holds(const Check& check, const Strings& documents, int may_fail = 0,
             const std::string& trailer = "") {
    if (documents.empty()) return true;
    const Reading reading = read(protocol::program_of(check), documents, trailer, may_fail + 1);
    return !reading.unfit && std::ranges::count_if(reading.runs, [](const auto& run) {
                               return run.fault.has_value();
                             }) <= may_fail;
  }

  bool holds_in_pieces(const Question& question, const Strings& valid) {
    const std::optional<Check> check = composed(Promise::kPieces, question, question);
    Strings own;
    Strings others;
    for (const std::string& document : valid)
      (contains(samples_, document) ? own : others).push_back(document);
    const int may_fail = static_cast<int>(others.size() * kNoisesThatMayFail / kNoises);
    return check && holds(*check, own) && holds(*check, own, 0, "\x04") && holds(*check, others, may_fail);
  }

  Bench& bench_;
  const Knowledge& knowledge_;
  const Protocol& whole_;
  Protocol path_;
  const Work end_;
  Strings samples_;
};

}  // namespace

std::optional<Check> find_check(Bench& bench, const Knowledge& knowledge, const Protocol& protocol,
                                const Strings& samples) {
  PromiseFinder finder(bench, knowledge, protocol, samples);
  if (bench.api.project.application || finder.is_inexact(protocol.isf)) return std::nullopt;
  std::optional<Check> check = finder.round_trip();
  if (!check && protocol.chunked) check = finder.pieces();
  return check ? check : finder.rewriting();
}

}  // namespace lorimer::probe
