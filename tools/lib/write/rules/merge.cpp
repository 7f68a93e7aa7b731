#include "write/rules/merge.h"

#include <utility>

#include "learn/flow/names.h"
#include "prove/harness/routines.h"
#include "prove/trial/target.h"
#include "write/plan/print.h"
#include "write/rules/callbacks.h"
#include "write/rules/guards.h"
#include "write/rules/routines.h"
#include "write/rules/supply.h"

namespace lorimer::rules {
namespace {

using plan::fill;
using plan::Handle;
using plan::line;
using plan::Snippet;
using plan::Step;
using plan::Steps;

/// Writes what happens while the objects in `scope` are alive.
using Inside = std::function<Steps(const Strings& scope)>;

Strings with(Strings scope, const std::string& object) {
  scope.push_back(object);
  return scope;
}

Strings objects_of(const std::vector<Handle>& handles) {
  Strings objects;
  for (const Handle& handle : handles) {
    if (!handle.owned) objects.push_back(handle.object);
  }
  return objects;
}

class Merger {
 public:
  Merger(const Cast& cast, bool bare)
      : cast_(cast), bare_(bare), lineup_(line_up(cast, bare)), routines_(cast, lineup_) {}

  plan::Plan run() {
    const Snippet& isf = snippet(cast_.draft.triplet.isf);
    essential.push_back(isf.function);
    for (const Snippet* needed : lineup_.for_pushing) essential.push_back(needed->function);

    Steps main;
    for (const std::string& name : cast_.draft.triplet.hpf) {
      if (!lineup_.snippets.contains(name) || !cast_.draft.document(name)->label.sets_up_library()) continue;
      main.push_back(plan::block(routines_.bound(snippet(name), snippet(name).whole(), {})));
      main.back().optional = name;
    }
    append(main, holding(objects_of(isf.given), cast_.isf().kind, {}, [&](const Strings& scope) {
             return accompanied(scope,
                                [&](const Strings& all) { return configured(all, {}, enter(isf, all)); });
           }));
    main = guard_run(cast_, main);
    plan::Plan plan = {.routines = {{.name = "run", .head = "void run(FuzzBytes input)", .body = main}}};
    if (!lineup_.swallowers.empty()) {
      plan.statics.push_back({"writing", "int writing"});
      plan.routines[0].body.insert(plan.routines[0].body.begin(), line("writing = !fuzz_flag();"));
    }
    routines_.move_into(plan);
    share_objects(plan);
    return plan::tidied(plan);
  }

  Strings essential;

 private:
  const Snippet& snippet(const std::string& function) const {
    if (!lineup_.snippets.contains(function))
      throw trial::Rejection(
          {harness::Reason::kNoAlternative, "no call can be written of " + join(cast_.draft.left_out, "; ")});
    return *lineup_.snippets.at(function);
  }

  /// Callbacks and routines reach an object of the main path through a variable of the file.
  Steps shared(const std::string& object, Steps steps) const {
    if (undoing_ || cast_.by_value(object)) return steps;
    steps.insert(steps.begin(), plan::hole("share " + object));
    steps.push_back(plan::hole("unshare " + object));
    return steps;
  }

  void share_objects(plan::Plan& plan) const {
    Strings names;
    for (const plan::Routine& routine : plan::tidied(plan).routines)
      append(names, plan::names_in(routine.body));
    for (const stages::Document& document : cast_.draft.documents) {
      for (const flow::Slot* given : document.label.inputs()) {
        const std::string name = shared_name(cast_, given->object);
        if (!contains(names, name) || std::ranges::count(plan.statics, name, &plan::Static::name) > 0)
          continue;
        plan.statics.push_back({name, cast_.declare(given->object, name)});
        for (plan::Routine& routine : plan.routines) {
          fill(routine.body, "share " + given->object,
               {line(fmt::format("{} = {};", name, cast_.variable(given->object)))});
          fill(routine.body, "unshare " + given->object, {line(name + " = NULL;")});
        }
      }
    }
  }

  /// Makes each object that is not yet in scope, and releases it after `inside`.
  Steps holding(Strings objects, const std::string& kind, const Strings& scope, const Inside& inside) {
    std::erase_if(objects, [&](const std::string& object) { return contains(scope, object); });
    if (objects.empty()) return inside(scope);
    const std::string object = objects[0];
    const Snippets makers = routines_.makers(object, kind);
    if (makers.empty() || contains(making_, object))
      throw trial::Rejection({harness::Reason::kNoAlternative, "nothing that is left can make a " + object});
    if (!undoing_) add_once(essential, makers[0]->function);
    making_.push_back(object);
    return holding(objects_of(makers[0]->given), "", scope, [&](const Strings& outer) {
      std::erase(making_, object);
      const Steps body = shared(object, holding(objects, kind, with(outer, object), inside));
      const Handle& made = *std::ranges::find(makers[0]->products, object, &Handle::object);
      if (cast_.loader() != nullptr && cast_.loader()->subject()->object == object)
        return loaded_once(*makers[0], made, body);
      if (makers.size() > 1 && !bare_ && !cast_.by_value(object))
        return from_routine(made, kind, outer, body);
      Steps steps = routines_.bound(*makers[0], makers[0]->whole(), outer);
      fill(steps, made.use_hole(), body);
      return Steps{plan::block(steps)};
    });
  }

  /// Run-time data is too slow to load for each input, so its object is never released.
  Steps loaded_once(const Snippet& maker, const Handle& made, Steps body) {
    const Snippet& loader = snippet(cast_.loader()->name);
    essential.push_back(loader.function);
    Steps loading = loader.whole();
    fill(loading, plan::kElse, {line("abort();")});
    Steps making = maker.whole();
    fill(making, made.use_hole(), loading);
    fill(making, made.release_hole(),
         {line(fmt::format("loaded = {};", made.variable), {.takes = {made.variable}})});
    routines_.add({.name = "load_once",
                   .head = cast_.declare(made.object, "load_once(void)"),
                   .body = {line("static " + cast_.declare(made.object, "loaded") + ";"),
                            plan::when("loaded == NULL", making), line("return loaded;")}});
    body.insert(body.begin(), line(cast_.declare(made.object, made.variable) + " = load_once();",
                                   {.borrows = {made.variable}}));
    return body;
  }

  Steps from_routine(const Handle& made, const std::string& kind, const Strings& scope, Steps body) {
    if (made.owned)
      body.push_back(cast_.release(
          made, product_of(cast_.makers(made.object, kind)[0]->label, made.object)->releaser, scope));
    Step present = plan::when(made.variable + " != NULL", body);
    (made.owned ? present.effects.makes : present.effects.borrows).push_back(made.variable);
    return {line(fmt::format("{} = {}();", cast_.declare(made.object, made.variable),
                             routines_.maker(made.object, kind, false))),
            present};
  }

  /// With those companions that can be made from what is in scope.
  Steps accompanied(const Strings& scope, const Inside& inside) {
    Strings ready;
    for (const std::string& object : lineup_.companions) {
      const Snippets makers = routines_.makers(object, "");
      if (!makers.empty() && std::ranges::all_of(makers[0]->given, [&](const Handle& given) {
            return contains(scope, given.object);
          }))
        ready.push_back(object);
    }
    return holding(ready, "", scope, inside);
  }

  Steps configured(const Strings& scope, const Strings& earlier, const Steps& then) {
    Steps steps;
    for (const std::string& object : scope) {
      if (!contains(earlier, object)) append(steps, routines_.configure(object));
    }
    append(steps, then);
    Strings fresh = scope;
    std::erase_if(fresh, [&](const std::string& object) { return contains(earlier, object); });
    return guard_jumps(cast_, fresh, steps);
  }

  Steps enter(const Snippet& isf, const Strings& scope) {
    Steps steps = isf.whole();
    const Handle session = {lineup_.session.empty() ? "" : cast_.variable(lineup_.session), lineup_.session};
    const bool fed = isf.products.empty() && !isf.given.empty();
    if (!bare_ && !isf.produced.empty()) fill(steps, plan::kProduced, undo(isf.produced));
    // What was refused in one piece leaves nothing to work on.
    const bool at_once =
        fed && !is_chunked(cast_, cast_.isf()) && !cast_.draft.document(isf.function)->success.empty();
    if (at_once && lineup_.lines.empty()) {
      fill(steps, plan::kThen, routines_.use(session));
    } else if (fed && lineup_.lines.empty()) {
      Steps between = routines_.adjust(session.object);
      append(between, routines_.use(session));
      if (!bare_) fill(steps, plan::kBetween, {plan::when("fuzz_flag()", between)});
    } else if (fed) {
      fill(steps, plan::kThen, read_through(scope));
    } else if (!isf.products.empty()) {
      fill(steps, isf.products[0].use_hole(), after_opening(isf.products[0], scope));
      hand_on(isf, steps, scope);
    }
    steps = {plan::block(routines_.bound(isf, steps, scope))};
    if (routines_.feeds_offspring()) {
      routines_.add({.name = "feed",
                     .head = fmt::format("void feed({}, FuzzBytes input)",
                                         cast_.declare(session.object, session.variable)),
                     .borrows = {session.variable},
                     .body = steps});
      steps = {line(fmt::format("feed({}, input);", session.variable), {.uses = {session.variable}})};
    }
    for (const Handle& given : isf.given) {
      if (!given.owned && (given.object != session.object || (lineup_.lines.empty() && !at_once)))
        append(steps, routines_.use(given));
    }
    return steps;
  }

  Steps after_opening(const Handle& session, const Strings& scope) {
    if (lineup_.wrapper != nullptr && session.object != lineup_.session) {
      const Strings inner = with(scope, session.object);
      Steps steps = routines_.bound(*lineup_.wrapper, lineup_.wrapper->whole(), inner);
      fill(steps, lineup_.wrapper->products[0].use_hole(),
           after_opening(lineup_.wrapper->products[0], inner));
      essential.push_back(lineup_.wrapper->function);
      return shared(session.object, steps);
    }
    if (session.variable != cast_.variable(session.object) || session.constant) return routines_.use(session);
    const Steps steps = accompanied(with(scope, session.object), [&](const Strings& all) {
      return configured(all, scope, lineup_.lines.empty() ? routines_.use(session) : read_through(all));
    });
    return shared(session.object, steps);
  }

  /// Has a call's products used, and then written out or released.
  void hand_on(const Snippet& source, Steps& steps, const Strings& scope) {
    for (const Handle& product : source.products) {
      if (product.object != lineup_.session || source.function == cast_.draft.triplet.isf)
        fill(steps, product.use_hole(), routines_.use(product));
      const auto writer = lineup_.swallowers.find(product.object);
      if (writer == lineup_.swallowers.end() || !product.owned ||
          product.variable != cast_.variable(product.object))
        continue;
      const Strings all = with(scope, product.object);
      if (!std::ranges::all_of(writer->second->given,
                               [&](const Handle& given) { return contains(all, given.object); }))
        continue;
      Steps writing = routines_.bound(*writer->second, writer->second->whole(), all);
      fill(writing, plan::kElse, {line("writing = 0;")});
      const std::string& releaser =
          product_of(cast_.draft.document(source.function)->label, product.object)->releaser;
      fill(steps, product.release_hole(),
           {plan::when("writing", writing, {cast_.release(product, releaser, scope)})});
    }
  }

  /// The fields of the session are set once the header has filled in their defaults.
  static const Drive* first_to_decode(const std::vector<Drive>& drives) {
    return &drives[drives.size() > 1 && flow::has_word(drives[0].snippet->function, "header info") ? 1 : 0];
  }

  Steps tuned(const Steps& then) {
    if (bare_ || cast_.workshop.steering.find(stages::Change::kNoFields, cast_.isf().name) != nullptr)
      return then;
    Steps steps = routines_.tune(lineup_.session);
    append(steps, then);
    return steps;
  }

  Steps read_through(const Strings& scope) {
    Step choice = {.kind = plan::Kind::kChoice};
    for (const std::vector<Drive>& drives : lineup_.lines) {
      Steps steps = routines_.use({cast_.variable(lineup_.session), lineup_.session});
      const bool closes = drives.size() > 1 && flow::has_word(drives.back().snippet->function, "finish end");
      Steps closing = closes ? driven({drives.back().snippet, false}, {}, scope) : Steps();
      for (auto drive = drives.rbegin() + (closes ? 1 : 0); drive != drives.rend(); ++drive) {
        if (!drive->repeats) append(steps, std::exchange(closing, {}));
        steps = driven(*drive, steps, scope);
        append(steps, std::exchange(closing, {}));
        if (&*drive == first_to_decode(drives)) steps = tuned(steps);
      }
      choice.body.push_back(plan::block(steps));
    }
    return {choice};
  }

  Steps driven(const Drive& drive, const Steps& then, const Strings& scope) {
    const Snippet& source = *drive.snippet;
    Steps steps = source.steps;
    if (cast_.may_give_up()) steps = {plan::when("!fuzz_gave_up", steps, {plan::hole(plan::kElse)})};
    fill(steps, plan::kElse, drive.repeats ? Steps{line("break;")} : Steps());
    fill(steps, plan::kThen, then);
    hand_on(source, steps, scope);
    if (drive.repeats)
      steps = {plan::loop("for (size_t round = 0; round < fuzz_rounds(input); round++)", steps)};
    steps.insert(steps.begin(), source.setup.begin(), source.setup.end());
    Step whole = plan::block(routines_.bound(source, steps, scope));
    whole.optional = source.function;
    return {whole};
  }

  Steps undo(const std::string& produced) {
    Step choice = {.kind = plan::Kind::kChoice};
    undoing_ = true;
    for (const std::string& name : cast_.draft.triplet.inverse) {
      if (!lineup_.snippets.contains(name)) continue;
      const Snippet& inverse = snippet(name);
      const std::string& kind = cast_.draft.document(name)->label.kind;
      if (std::ranges::any_of(inverse.given, [&](const Handle& given) {
            return routines_.makers(given.object, kind).empty();
          }))
        continue;
      choice.body.push_back(
          plan::block(holding(objects_of(inverse.given), kind, {}, [&](const Strings& scope) {
            return routines_.bound(inverse, inverse.whole(), scope);
          })));
      choice.body.back().optional = name;
    }
    undoing_ = false;
    if (choice.body.empty()) return {};
    routines_.add({.name = "undo",
                   .head = harness::kUndoHead,
                   .comment = "The way back, on what the way in wrote.",
                   .body = {choice}});
    return {line(fmt::format("undo({});", produced))};
  }

  const Cast& cast_;
  const bool bare_;
  const Lineup lineup_;
  Routines routines_;
  Strings making_;
  bool undoing_ = false;
};

}  // namespace

void write_prototype(const stages::Workshop& workshop, stages::Draft& draft) {
  const Cast cast(workshop, draft);
  const stages::Alternative* bare = workshop.steering.find(stages::Change::kBare, draft.triplet.isf);
  Merger merger(cast, bare != nullptr);
  draft.plan = merger.run();
  draft.essential = merger.essential;
  draft.code = plan::text_of(plan::print(*draft.plan));

  const Strings called = facts::identifiers_in(draft.code);
  for (const std::string& name : draft.triplet.prf) {
    const auto explained = [&](const std::string& entry) { return entry.starts_with(name + ":"); };
    const stages::Document* document = draft.document(name);
    if (contains(called, name) || std::ranges::any_of(draft.left_out, explained) ||
        contains(called, document->label.macro))
      continue;
    draft.left_out.push_back(name + ": " + (bare != nullptr ? bare->why : "the harness has no place for it"));
  }
}

}  // namespace lorimer::rules
