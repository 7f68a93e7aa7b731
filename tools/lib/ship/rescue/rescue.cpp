#include "ship/rescue/rescue.h"

#include "base/json.h"
#include "base/letters.h"
#include "base/template.h"
#include "learn/contracts/suggestions.h"
#include "learn/graph/triplets.h"
#include "prove/trial/sightings.h"
#include "ship/pipeline/schedule.h"
#include "ship/pipeline/settings.h"
#include "ship/rescue/brief.h"
#include "write/model/client.h"
#include "write/model/confinement.h"
#include "write/stages/describe.h"

namespace lorimer::rescue {
namespace {

/// For each step of EFFORT.
constexpr long kMostRequests = 10;
constexpr long kMostTokens = 100'000;
constexpr size_t kRequestsInARound = 4;
/// Kept free for the reply.
constexpr long kTokensOfAReply = 4'000;

bool is_contract(const std::string& line) {
  return contracts::suggestion_in(line).has_value();
}

Offer offer_in(const std::string& reply, const Aim& aim) {
  Offer offer = {.harness = {.written_by = "a language model"}, .maker_for = aim.nearest};
  for (const std::string& block : model::fenced_blocks(reply)) {
    const Strings defined = stages::defined_names(block);
    if (contains(defined, "fuzz_run") || contains(defined, "LLVMFuzzerTestOneInput")) {
      offer.harness.code = block;
    } else if (contains(defined, "generate")) {
      offer.maker = block;
    } else if (std::ranges::any_of(lines_of(block), is_contract)) {
      for (const std::string& line : contracts_in(block)) add_once(offer.contracts, line);
    }
  }
  if (offer.harness.code.empty() && aim.nearest.empty()) offer.maker.clear();
  return offer;
}

class Rescuer {
 public:
  Rescuer(const project::Layout& layout, const pipeline::Settings& settings)
      : layout_(layout),
        terms_{settings.harnesses.seed, std::max(settings.harnesses.effort, 1L)},
        client_(settings.model, model::Account(layout.root() / "model", settings.tokens.budget)),
        api_(layout),
        work_(present_work(layout)) {
    const std::string terms =
        fingerprint(json_text({settings.model.model, terms_.seed, terms_.effort, api_.project.hints}));
    if (fs::exists(file())) record_ = load<Rescue>(file());
    if (record_.terms != terms) record_ = {terms};
    std::erase_if(record_.rounds, [&](const Round& round) {
      return std::ranges::any_of(round.harnesses, [&](const std::string& id) { return has_broken(id); });
    });
  }

  void run() {
    save(file(), record_);
    fs::remove(unfinished());
    while (affords(brief_tokens() / 2)) {
      const std::vector<Aim> aims = aims_of(work_, api_.graph);
      const auto aim = std::ranges::find_if(aims, [&](const Aim& one) {
        return std::ranges::none_of(
            record_.rounds, [&](const Round& round) { return round.entry == one.entry && !round.paused; });
      });
      // An application has one way in, so all that a model can add is a maker.
      if (aim == aims.end() || (api_.project.application && aim->nearest.empty())) break;
      Round& round = round_for(*aim);
      if (!pursue(*aim, round)) break;
      save(file(), record_);
      if (is_rules_turn_) break;
    }
  }

 private:
  Path file() const { return layout_.root() / "rescue.json"; }
  /// Makes the next run of the pipeline ask again.
  Path unfinished() const { return layout_.root() / "rescue.unfinished"; }
  long brief_tokens() const { return kTokensOfABrief * terms_.effort; }

  Round& round_for(const Aim& aim) {
    const auto paused = std::ranges::find(record_.rounds, aim.entry, &Round::entry);
    return paused != record_.rounds.end() ? *paused : record_.rounds.emplace_back(Round{aim.entry});
  }

  bool has_broken(const std::string& id) const {
    const auto result = pipeline::load_result(layout_.harness(id));
    return result && !result->proven;
  }

  bool affords(long tokens) const {
    long requests = 0;
    for (const Round& round : record_.rounds) {
      requests += std::ssize(round.exchanges);
      for (const Exchange& exchange : round.exchanges) tokens += exchange.tokens;
    }
    return requests < kMostRequests * terms_.effort &&
           tokens + kTokensOfAReply <= kMostTokens * terms_.effort;
  }

  /// False if the model cannot be asked now. The aim then stays open for the next run.
  bool pursue(const Aim& aim, Round& round) {
    std::string sequel;
    if (std::exchange(round.paused, false))
      sequel =
          sequel_to({}, round.exchanges.back()) + "The rules have tried again since, and still fall short.";
    while (round.exchanges.size() < kRequestsInARound) {
      // A repair needs less of the evidence.
      const long tokens = sequel.empty() && affords(brief_tokens()) ? brief_tokens() : brief_tokens() / 2;
      if (!affords(tokens + model::estimate_tokens(sequel))) break;
      say("asking the model about {}", aim.entry.empty() ? "the code that is not entered" : aim.entry);
      model::Request request = {.stage = "rescue",
                                .sections = brief_for(work_, api_, aim, tokens),
                                .attempt = std::ssize(round.exchanges)};
      request.sections.push_back({render("configs/prompts/reply.md", {{"sequel", sequel}})});
      const model::Reply reply = ask(request);
      if (reply.usage.requests == 0) {
        say("warning: the model is not asked further: {}", reply.problem);
        if (reply.ending == model::Ending::kFailed) write_file(unfinished(), "");
        return false;
      }
      Exchange& exchange = round.exchanges.emplace_back(Exchange{reply.usage.tokens(), reply.problem});
      const Offer offer = offer_in(reply.text, aim);
      if (reply.ok() && offer.harness.code.empty() && offer.maker.empty() && offer.contracts.empty())
        exchange.problem = "the reply holds no harness";
      const bool is_met = exchange.problem.empty() && weigh(aim, offer, round, exchange);
      is_rules_turn_ = exchange.ruling.confirms_a_contract();
      round.paused = is_rules_turn_ && !is_met;
      if (is_met || is_rules_turn_) break;
      sequel = sequel_to(offer, exchange);
    }
    return true;
  }

  /// The rules' harnesses are emitted even if the key or the credit has run out.
  model::Reply ask(const model::Request& request) const {
    try {
      return client_.ask(request);
    } catch (const Error& error) {
      return {.ending = model::Ending::kFailed, .problem = error.what()};
    }
  }

  /// Whether the aim is met.
  bool weigh(const Aim& aim, Offer offer, Round& round, Exchange& exchange) {
    offer.harness.id = free_id(aim);
    const Decision decision = rule_on(work_, api_, offer, terms_);
    exchange.ruling = decision.ruling;
    say("{}", trim(text_of(exchange.ruling)));
    std::optional<HarnessRuling>& harness = exchange.ruling.harness;
    if (!harness) return exchange.ruling.maker && exchange.ruling.maker->kept;
    if (!harness->proven || !keep_if_it_gains(*harness, decision.selection)) return false;
    round.harnesses.push_back(harness->id);
    const bool is_met =
        aim.entry.empty() || std::ranges::count(aims_of(work_, api_.graph), aim.entry, &Aim::entry) == 0;
    return is_met;
  }

  /// No reply replaces an earlier harness, which may be the better one.
  std::string free_id(const Aim& aim) const {
    const std::string stem = "rescue-" + (aim.entry.empty()     ? "more"
                                          : is_plain(aim.entry) ? aim.entry
                                                                : graph::id_for(aim.entry));
    std::string id = stem;
    for (int number = 2; whole::is_whole(layout_.harness(id)); ++number)
      id = fmt::format("{}-{}", stem, number);
    return id;
  }

  bool keep_if_it_gains(HarnessRuling& harness, const pipeline::Selection& selection) {
    report::Work now = report::load_work(layout_, selection);
    const project::HarnessLayout home = layout_.harness(harness.id);
    const bool gains =
        harness.emitted && static_cast<double>(now.coverage.branches.reached.size()) >
                               (1 + pipeline::kLeastGain) * work_.coverage.branches.reached.size();
    if (gains || !trial::sightings_of(home).empty()) {
      work_ = std::move(now);
      return gains;
    }
    // It goes at once, since half a folder would not open.
    fs::rename(home.root, Scratch(layout_.scratch("withdrawn")) / "harness");
    pipeline::write_order(layout_);
    if (std::exchange(harness.emitted, false)) harness.why_omitted = "it adds too little to the others";
    return false;
  }

  static std::string sequel_to(const Offer& offer, const Exchange& exchange) {
    std::string text;
    for (const std::string& code : {offer.harness.code, offer.maker}) {
      if (!code.empty()) text += fmt::format("```c\n{}```\n", code);
    }
    return text +
           (exchange.problem.empty() ? text_of(exchange.ruling) : "It is of no use: " + exchange.problem);
  }

  const project::Layout& layout_;
  const whole::Terms terms_;
  const model::Client client_;
  const contracts::Api api_;
  report::Work work_;
  Rescue record_;
  /// A contract has been confirmed, so what is missing is not known until they have used it.
  bool is_rules_turn_ = false;
};

}  // namespace

void rescue(const project::Layout& layout) {
  const pipeline::Settings settings = pipeline::load_settings(layout);
  if (!settings.uses_model())
    throw Error("{}: no model is set; give LLM or LLM_URL to make", layout.root().string());
  model::require_sandbox();
  Rescuer(layout, settings).run();
}

}  // namespace lorimer::rescue
