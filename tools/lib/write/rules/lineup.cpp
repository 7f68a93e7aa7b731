#include "write/rules/lineup.h"

#include "learn/flow/names.h"
#include "write/rules/drivers.h"
#include "write/rules/values.h"

namespace lorimer::rules {
namespace {

using flow::Label;
using flow::Part;
using plan::Handle;
using plan::Snippet;

class Director {
 public:
  Director(const Cast& cast, bool bare) : cast_(cast), bare_(bare) {}

  Lineup run() {
    for (const stages::Unit& unit : cast_.draft.units) {
      for (const Snippet& snippet : unit.snippets) lineup_.snippets[snippet.function] = &snippet;
    }
    const Label& isf = cast_.isf();
    for (const flow::Slot* given : isf.inputs()) add_once(lasting_, given->object);
    lineup_.session = !isf.products().empty() ? isf.products()[0]->object
                      : isf.inputs().empty()  ? ""
                                              : isf.subject()->object;
    if (!lineup_.session.empty() && !cast_.by_value(lineup_.session)) add_once(lasting_, lineup_.session);
    for (const std::string& name : cast_.draft.triplet.prf) {
      if (lineup_.snippets.contains(name)) prfs_.push_back(lineup_.snippets.at(name));
    }
    if (!isf.products().empty()) find_wrapper();
    find_companions();

    std::map<std::string, Snippets> by_home;
    for (const Snippet* snippet : prfs_) {
      if (const std::string home = home_of(*snippet); !home.empty()) by_home[home].push_back(snippet);
    }
    lineup_.lines = find_lines(cast_, lineup_.session, by_home[lineup_.session]);
    for (const std::vector<Drive>& line : lineup_.lines) {
      for (const Drive& drive : line) std::erase(by_home[lineup_.session], drive.snippet);
    }
    lineup_.for_pushing = settle_rival_readers(cast_, by_home[lineup_.session]);
    for (const auto& [object, snippets] : by_home) assign(object, snippets);
    append(lineup_.duties[lineup_.session].enablers, lineup_.for_pushing);
    if (cast_.workshop.steering.find(stages::Change::kNoHandlers, isf.name) != nullptr) {
      for (auto& [object, duties] : lineup_.duties) duties.handlers.clear();
    }
    if (bare_) strip();
    return std::move(lineup_);
  }

 private:
  const Label& label(const Snippet* snippet) const { return cast_.draft.document(snippet->function)->label; }

  void find_wrapper() {
    Snippets own = prfs_;
    std::erase_if(
        own, [&](const Snippet* snippet) { return label(snippet).subject()->object != lineup_.session; });
    if (own.size() != 1 || own[0]->given.size() != 1 || own[0]->given[0].owned ||
        own[0]->products.size() != 1)
      return;
    const Handle& made = own[0]->products[0];
    if (!made.owned || made.object == lineup_.session || cast_.by_value(made.object)) return;
    lineup_.wrapper = own[0];
    lineup_.session = made.object;
    lasting_.push_back(made.object);
    std::erase(prfs_, own[0]);
  }

  /// Whether the input leads to such an object, so that the harness need not make one.
  bool comes_of_input(const std::string& object) const {
    return product_of(cast_.isf(), object) != nullptr ||
           std::ranges::any_of(prfs_, [&](const Snippet* snippet) {
             return product_of(label(snippet), object) != nullptr &&
                    label(snippet).subject()->object == lineup_.session &&
                    !label(snippet).is(flow::Role::kHpf);
           });
  }

  void accompany(const std::string& object) {
    if (contains(lasting_, object) || cast_.by_value(object) || cast_.makers(object, "").empty()) return;
    // The work on the input waits for every companion, so none may be one that only some inputs allow.
    if (!cast_.makers(object, "")[0]->preconditions.empty()) return;
    lasting_.push_back(object);
    lineup_.companions.push_back(object);
  }

  void find_companions() {
    for (const Snippet* snippet : prfs_) {
      const std::string& subject = label(snippet).subject()->object;
      for (const Handle& given : snippet->given) {
        if (given.object == subject || cast_.by_value(given.object)) continue;
        if (!given.owned && !comes_of_input(given.object)) accompany(given.object);
        const bool given_up = given.owned && given.variable == cast_.variable(given.object);
        if (!given_up || !comes_of_input(given.object) || subject == lineup_.session) continue;
        accompany(subject);
        if (contains(lineup_.companions, subject)) lineup_.swallowers.try_emplace(given.object, snippet);
      }
    }
    for (const auto& entry : lineup_.swallowers) std::erase(prfs_, entry.second);
  }

  /// The one object of a snippet's that is not at hand everywhere, else its subject. Empty if it can
  /// never have them all.
  std::string home_of(const Snippet& snippet) const {
    if (std::ranges::count_if(snippet.given, [&](const Handle& given) {
          return given.owned && !cast_.by_value(given.object);
        }) > 1)
      return "";
    Strings passing;
    for (const Handle& given : snippet.given) {
      if (given.owned && cast_.usual_releaser(given.object).empty()) return "";
      if (!given.owned && !contains(lasting_, given.object)) passing.push_back(given.object);
    }
    return passing.empty() ? label(&snippet).subject()->object : passing.size() == 1 ? passing[0] : "";
  }

  bool keeps_callback(const Label& function) const {
    const flow::Slot* callback = function.first(Part::kCallback);
    if (callback == nullptr) return false;
    // A call that does the work itself may store its callback for as long as that takes.
    return is_setter(function) || (cast_.parameter(function, callback).is(facts::Use::kStored) &&
                                   !flow::has_word(function.action(), "check verify run walk visit"));
  }

  /// What switches a part of the library on, fixes a seed or a limit, starts a stream, or gives a writer
  /// somewhere to write.
  Snippets enablers_by_name(const std::string& object, Snippets& candidates) const {
    Snippets found;
    const Snippet* start = nullptr;
    const Snippet* output = nullptr;
    const Label& isf = cast_.isf();
    const bool fed = !isf.inputs().empty() && isf.subject()->object == object;
    for (const Snippet* snippet : Snippets(candidates)) {
      const Label& function = label(snippet);
      if ((function.parameters.size() == 1 && flow::has_word(function.name, "support")) ||
          watches_progress(function))
        found.push_back(snippet);
      if (is_setter(function) && (flow::has_word(function.name, "seed salt") || sets_limit(function) ||
                                  governs_checksums(function.name)))
        found.push_back(snippet);
      if (fed && flow::has_word(function.name, "begin start") &&
          flow::has_word(isf.name, "update continue write") &&
          (start == nullptr || snippet->function.size() < start->function.size()))
        start = snippet;
      if (!contains(lineup_.companions, object) || !is_setter(function) ||
          !flow::has_word(function.name, "output"))
        continue;
      if (output == nullptr || function.first(Part::kCallback) != nullptr) output = snippet;
      std::erase(candidates, snippet);
    }
    const Snippets all = found;
    std::erase_if(found, [&](const Snippet* snippet) {
      const bool covered = std::ranges::any_of(all, [&](const Snippet* other) {
        return other != snippet && cast_.api.facts.code.at(other->function).calls.contains(snippet->function);
      });
      if (covered) std::erase(candidates, snippet);
      return covered;
    });
    for (const Snippet* one : {start, output}) {
      if (one != nullptr) found.push_back(one);
    }
    return found;
  }

  void assign(const std::string& object, Snippets snippets) {
    Duties& duties = lineup_.duties[object];
    const bool prepared =
        contains(lasting_, object) && (product_of(cast_.isf(), object) == nullptr || !lineup_.lines.empty());
    if (prepared) {
      duties.enablers = enablers_by_name(object, snippets);
      for (const Snippet* snippet : called_first(cast_, object, snippets, lineup_.lines))
        add_once(duties.enablers, snippet);
    }
    std::erase_if(duties.enablers,
                  [&](const Snippet* snippet) { return label(snippet).first(Part::kData) != nullptr; });
    for (const Snippet* snippet : snippets) {
      const Label& function = label(snippet);
      if (contains(duties.enablers, snippet) || function.first(Part::kData) != nullptr) continue;
      // An object that outlives the input gets every option anew each time.
      if (cast_.loader() != nullptr && prepared && is_setter(function)) {
        duties.enablers.push_back(snippet);
        continue;
      }
      const bool always = cast_.workshop.steering.find(stages::Change::kAlways, function.name) != nullptr;
      (!prepared                            ? duties.steps
       : keeps_callback(function) || always ? duties.handlers
       : is_setter(function)                ? duties.options
                                            : duties.steps)
          .push_back(snippet);
    }
    if (duties.steps.empty()) return;
    const auto best = std::ranges::max_element(duties.steps, {}, [&](const Snippet* snippet) {
      const bool circles =
          product_of(label(snippet), object) != nullptr || flow::mentions(snippet->function, "reset");
      return std::tuple(!circles && snippet->given.size() == 1,
                        reads_on(*cast_.draft.document(snippet->function)), onward_reach(*snippet, 3));
    });
    std::rotate(duties.steps.begin(), best, best + 1);
  }

  int onward_reach(const Snippet& snippet, int depth) const {
    int onward = 0;
    for (const Snippet* next : depth > 0 && !snippet.products.empty() ? prfs_ : Snippets()) {
      const std::string& subject = label(next).subject()->object;
      if (subject == snippet.products[0].object && subject != label(&snippet).subject()->object)
        onward = std::max(onward, 1 + onward_reach(*next, depth - 1));
    }
    return label(&snippet).reach + onward;
  }

  void strip() {
    for (auto& [object, duties] : lineup_.duties) duties = {.enablers = duties.enablers};
    lineup_.lines.resize(std::min<size_t>(lineup_.lines.size(), 1));
    lineup_.swallowers.clear();
  }

  const Cast& cast_;
  const bool bare_;
  Snippets prfs_;
  /// The objects that live as long as the input does.
  Strings lasting_;
  Lineup lineup_;
};

}  // namespace

Lineup line_up(const Cast& cast, bool bare) {
  return Director(cast, bare).run();
}

}  // namespace lorimer::rules
