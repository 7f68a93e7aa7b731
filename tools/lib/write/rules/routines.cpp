#include "write/rules/routines.h"

#include <utility>

#include "learn/flow/names.h"
#include "prove/harness/routines.h"
#include "write/rules/callbacks.h"
#include "write/rules/drivers.h"
#include "write/rules/options.h"

namespace lorimer::rules {
namespace {

using plan::Handle;
using plan::line;
using plan::Snippet;
using plan::Step;
using plan::Steps;

const Duties& duties_of(const Lineup& lineup, const std::string& object) {
  static const Duties none;
  const auto found = lineup.duties.find(object);
  return found == lineup.duties.end() ? none : found->second;
}

// Enough to read a sample's item to its end, and too few for a decompression bomb.
constexpr int kMostPieces = 16;

std::string counter_of(const std::string& function) {
  return "calls_of_" + function;
}

void forget_acceptance(Steps& steps) {
  for (Step& step : steps) {
    step.accepts = false;
    forget_acceptance(step.body);
  }
}

}  // namespace

void Routines::add(plan::Routine routine) {
  if (std::ranges::count(routines_, routine.name, &plan::Routine::name) == 0)
    routines_.push_back(std::move(routine));
}

void Routines::move_into(plan::Plan& plan) {
  Steps& main = plan.routines.at(0).body;
  for (const std::string& function : called_once_) {
    plan.statics.push_back({counter_of(function), "int " + counter_of(function)});
    main.insert(main.begin(), {.code = counter_of(function) + " = 0;", .optional = function});
  }
  append(plan.routines, std::exchange(routines_, {}));
}

Steps Routines::bound(const Snippet& snippet, Steps steps, const Strings& scope) {
  for (const plan::Routine& routine : snippet.routines) add(routine);
  // What is made comes last, so that it is not lost when something else is missing.
  std::vector<Handle> inside_out = snippet.given;
  std::stable_partition(inside_out.begin(), inside_out.end(),
                        [](const Handle& given) { return given.owned; });
  for (const Handle& given : inside_out) {
    const bool fresh = given.owned && cast_.by_value(given.object);
    if (!fresh && contains(scope, given.object) && given.variable == cast_.variable(given.object)) continue;
    const std::string source =
        given.owned ? maker(given.object, cast_.isf().kind, true) + "()" : shared_name(cast_, given.object);
    Step fetch = line(fmt::format("{} = {};", cast_.declare(given.object, given.variable), source));
    plan::Effects begins;
    (given.owned ? begins.makes : begins.borrows).push_back(given.variable);
    if (cast_.by_value(given.object)) {
      fetch.effects = begins;
    } else {
      steps = {plan::when(given.variable + " != NULL", steps)};
      steps[0].effects = begins;
    }
    steps.insert(steps.begin(), fetch);
  }
  return steps;
}

bool Routines::feeds_offspring() const {
  const flow::Label& isf = cast_.isf();
  if (isf.inputs().size() != 1 || !isf.products().empty() || !lineup_.lines.empty()) return false;
  return std::ranges::any_of(duties_of(lineup_, lineup_.session).steps, [&](const Snippet* snippet) {
    return std::ranges::any_of(
        snippet->products, [&](const Handle& made) { return made.owned && made.object == lineup_.session; });
  });
}

void Routines::use_products(const Snippet& snippet, Steps& steps) {
  for (const Handle& product : snippet.products) {
    // Going back up could undo what the caller still holds.
    const bool upward = !product.owned &&
                        (flow::mentions(snippet.function, "parent owner") ||
                         (product.object == lineup_.session && snippet.given.at(0).object != product.object));
    if (upward) continue;
    Steps work;
    if (product.owned && product.object == lineup_.session && feeds_offspring())
      work.push_back(
          line(fmt::format("feed({}, fuzz_second);", product.variable), {.uses = {product.variable}}));
    append(work, use(product));
    plan::fill(steps, product.use_hole(), work);
  }
}

Step Routines::optional_call(const Snippet& snippet, const std::string& home) {
  Steps steps = snippet.whole();
  if (reads_on(*cast_.draft.document(snippet.function))) {
    Steps round = snippet.steps;
    plan::fill(round, plan::kElse, {line("break;")});
    steps = snippet.setup;
    steps.push_back(plan::loop(fmt::format("for (int piece = 0; piece < {}; piece++)", kMostPieces), round));
  }
  use_products(snippet, steps);
  steps = bound(snippet, steps, {home});
  if (cast_.workshop.steering.find(stages::Change::kOnce, snippet.function) != nullptr) {
    add_once(called_once_, snippet.function);
    steps = {plan::when(counter_of(snippet.function) + "++ == 0", steps)};
  }
  Step call = plan::block(steps);
  call.optional = snippet.function;
  return call;
}

Steps Routines::call(const std::string& prefix, const Handle& handle, const std::function<Steps()>& body) {
  const std::string& variable = cast_.variable(handle.object);
  const std::string name = cast_.free_name(prefix + variable);
  if (begun_.insert(name).second)
    add({.name = name,
         .head = fmt::format("void {}({})", name, cast_.declare(handle.object, variable)),
         .borrows = {variable},
         .body = body()});
  const std::string conversion =
      handle.constant && !cast_.by_value(handle.object) ? "(" + cast_.declare(handle.object, "") + ")" : "";
  return {line(fmt::format("{}({}{});", name, conversion, handle.variable), {.uses = {handle.variable}})};
}

Steps Routines::some_of(const Snippets& snippets, const std::string& home, int fewest) {
  Step choice = {.kind = plan::Kind::kChoice};
  for (const Snippet* snippet : snippets) choice.body.push_back(optional_call(*snippet, home));
  return {plan::loop(fmt::format("for (unsigned steps = fuzz_steps({}); steps > 0{}; steps--)", fewest,
                                 cast_.may_give_up() ? " && !fuzz_gave_up" : ""),
                     {choice})};
}

Steps Routines::use(const Handle& handle) {
  const Snippets& steps = duties_of(lineup_, handle.object).steps;
  const auto only_reads = [&](const Snippet* snippet) {
    const flow::Label& label = cast_.draft.document(snippet->function)->label;
    return !cast_.parameter(label, label.subject()).is(facts::Use::kWritten);
  };
  if (handle.constant && !std::ranges::all_of(steps, only_reads)) return {};
  return call("use_", handle, [&] { return some_of(steps, handle.object, 1); });
}

Steps Routines::adjust(const std::string& object) {
  return call(harness::kOptionsPrefix, {cast_.variable(object), object},
              [&] { return some_of(duties_of(lineup_, object).options, object, 0); });
}

Steps Routines::tune(const std::string& object) {
  return call(harness::kFieldsPrefix, {cast_.variable(object), object},
              [&] { return tune_fields(cast_, object); });
}

Steps Routines::configure(const std::string& object) {
  return call("configure_", {cast_.variable(object), object}, [&] {
    const Duties& duties = duties_of(lineup_, object);
    Steps steps;
    for (const Snippet* enabler : duties.enablers) steps.push_back(optional_call(*enabler, object));
    for (const Snippet* handler : duties.handlers) {
      steps.push_back(plan::when("!fuzz_flag()", {optional_call(*handler, object)}));
      steps.back().optional = handler->function;
    }
    append(steps, adjust(object));
    return steps;
  });
}

Snippets Routines::makers(const std::string& object, const std::string& kind) const {
  Snippets found;
  for (const stages::Document* document : cast_.makers(object, kind)) {
    const auto snippet = lineup_.snippets.find(document->label.name);
    if (snippet != lineup_.snippets.end() && std::ranges::none_of(snippet->second->given, &Handle::owned))
      found.push_back(snippet->second);
  }
  return found;
}

std::string Routines::maker(const std::string& object, const std::string& kind, bool spare) {
  const std::string suffix = kind == cast_.isf().kind ? "" : "_for_" + join(split(kind), "_");
  std::string name = cast_.free_name("make_" + cast_.variable(object) + suffix);
  if (!begun_.insert(name).second) return name;
  Snippets ways = makers(object, kind);
  const Snippet* parser = lineup_.snippets.at(cast_.draft.triplet.isf);
  if (spare && cast_.parsed_afresh(object) &&
      product_of(cast_.isf(), object)->releaser == cast_.usual_releaser(object))
    ways.insert(ways.begin(), parser);

  Step choice = {.kind = plan::Kind::kChoice};
  for (const Snippet* way : ways) {
    Steps steps = way->whole();
    const Handle& made = *std::ranges::find(way->products, object, &Handle::object);
    const Step give =
        line("return " + made.variable + ";", {.takes = made.owned ? Strings{made.variable} : Strings()});
    plan::fill(steps, made.owned ? made.release_hole() : made.use_hole(), {give});
    forget_acceptance(steps);
    if (way == parser) steps.insert(steps.begin(), line("FuzzBytes input = fuzz_second;"));
    choice.body.push_back(plan::block(bound(*way, steps, {})));
    if (way != ways[0]) choice.body.back().optional = way->function;
  }
  const std::string nothing =
      cast_.by_value(object) ? fmt::format("({}){{0}}", cast_.declare(object, "")) : "NULL";
  add({.name = name,
       .head = cast_.declare(object, name + "(void)"),
       .body = {choice, line("return " + nothing + ";")}});
  return name;
}

}  // namespace lorimer::rules
