#include "learn/protocol/composer.h"

#include "learn/contracts/application.h"
#include "learn/contracts/natives.h"
#include "learn/program/edit.h"
#include "learn/program/walk.h"
#include "learn/protocol/calls.h"

namespace lorimer::protocol {
namespace {

using contracts::Contract;
using contracts::Hypothesis;
using contracts::Shape;
using namespace program;

/// More would slow every input down.
constexpr size_t kMostCallsInARow = 2;

class Composer {
 public:
  Composer(const contracts::Api& api, const contracts::Contracts& contracts, const Protocol& protocol,
           const Focus* focus)
      : setting_(api, contracts, protocol, focus), protocol_(protocol), caller_(setting_, protocol) {}

  Program run() {
    Statements body = surroundings();
    for (const Option& option : protocol_.options) {
      if (option.kind.empty()) append(body, optional_call(option));
    }
    const auto first_with_object = std::ranges::find_if(protocol_.preparation, [&](const Step& step) {
      return !contract(step.function).standing(Shape::kHandle).empty();
    });
    const Steps early(protocol_.preparation.begin(), first_with_object);
    const Steps late(first_with_object, protocol_.preparation.end());
    append(body, sequence(early, 0, [&] {
             return caller_.with_objects(lasting_kinds(), [&] {
               return guarded([&] { return sequence(late, 0, [&] { return feed(); }); });
             });
           }));
    Program program = {
        .routines = {{"fuzz_run",
                      {.base = "void", .function = true, .parameters = {{"input", {"FuzzBytes"}}}},
                      body}}};
    append(program.routines, setting_.routines);
    for (const auto& [kind, shared] : setting_.shared) program.shared.push_back(shared);
    return tidied(std::move(program), setting_.api.facts, true);
  }

 private:
  const Contract& contract(const std::string& function) const { return setting_.contracts.at(function); }

  /// The kinds of object that a routine's calls mention, and those of the routines that it calls.
  Strings wanted_by(const std::string& kind, Moment moment) const {
    Strings wanted;
    Strings subjects = {kind};
    const auto want = [&](const std::string& function) {
      if (const facts::Function* known = setting_.api.find(function)) {
        for (const facts::Parameter& parameter : known->parameters)
          add_once(wanted, setting_.api.kind_of(parameter.type));
      }
    };
    for (size_t next = 0; next < subjects.size(); ++next) {
      for (const Option& option : protocol_.options) {
        if (option.kind != subjects[next] ||
            (option.moment != moment && (moment != Moment::kUse || option.moment != Moment::kInspect)))
          continue;
        want(option.function);
        for (const Hypothesis* made : contract(option.function).standing(Shape::kBytes)) want(made->releaser);
        for (const Hypothesis* made : contract(option.function).standing(Shape::kProduct)) {
          if (!setting_.api.facts.cxx) want(made->releaser);
          add_once(subjects, made->kind);
        }
      }
    }
    // An object that must be made for a call is made from those at hand, as it was when the call was tried.
    // Only the main path's count, so that a routine is the same wherever it is called from.
    const std::vector<Handle>& at_hand = context_ ? *context_ : setting_.handles;
    for (const std::string& needed : Strings(wanted)) {
      const auto serves = [&](const Handle& one) { return one.kind == needed && !one.gone; };
      if (const Strings makers =
              needed.empty() || std::ranges::any_of(at_hand, serves) ? Strings() : makers_for(needed);
          !makers.empty())
        want(makers[0]);
    }
    return wanted;
  }

  Strings makers_for(const std::string& kind) const {
    return protocol_.makers.contains(kind) ? protocol_.makers.at(kind)
                                           : makers_of(setting_.api, setting_.contracts, kind);
  }

  Statements surroundings() {
    Statements all;
    const project::Project& project = setting_.api.project;
    if (protocol_.shut_in) all.push_back(assign(variable("fuzz_shut_in"), number(1)));
    if (!project.application) return all;
    for (const std::string& name :
         project.runtime_data.empty() ? Strings() : contracts::search_variables(setting_.api))
      all.push_back(
          evaluate(call("fuzz_point_to_data",
                        {text(name), text((Path(project.runtime_data[0]) / "").parent_path().filename())})));
    all.push_back(evaluate(call("fuzz_start_application")));
    setting_.escapes = true;
    return all;
  }

  /// The objects that the main path needs and does not make. They outlast its loops, and any longjmp.
  Strings lasting_kinds() const {
    Strings kinds;
    Strings made;
    Strings path = protocol_.path();
    for (const std::string& function : path) {
      for (const Hypothesis* needed : contract(function).standing(Shape::kHandle)) {
        const bool before = std::ranges::find(path, function) <= std::ranges::find(path, protocol_.isf);
        if (!contains(made, needed->kind) && !needed->is_consumed() &&
            (before || is_independent(needed->kind, kinds)))
          add_once(kinds, needed->kind);
      }
      for (const Hypothesis* product : contract(function).standing(Shape::kProduct))
        made.push_back(product->kind);
    }
    return kinds;
  }

  /// Whether its maker needs nothing that only exists once the document has been read.
  bool is_independent(const std::string& kind, const Strings& lasting) const {
    const Strings makers = makers_for(kind);
    return !makers.empty() && !contracts::is_accessor(makers[0]) &&
           std::ranges::all_of(contract(makers[0]).standing(Shape::kHandle),
                               [&](const Hypothesis* needed) { return contains(lasting, needed->kind); });
  }

  /// The kind of object whose jump buffer the function gives. Empty if it gives none.
  std::string jumps_through(const facts::Function& function) const {
    return function.parameters.size() == 1 && setting_.api.kind_of(function.result) == contracts::kJumpBuffer
               ? setting_.api.kind_of(function.parameters[0].type)
               : "";
  }

  /// Errors that leave by longjmp land inside the one clean-up path.
  Statements guarded(const Rest& rest) {
    Expression landing;
    for (const facts::Function& function : setting_.api.facts.functions) {
      const std::string kind = jumps_through(function);
      const Handle* subject = kind.empty() ? nullptr : setting_.find(kind);
      if (subject != nullptr && (!landing || function.form == facts::Form::kMacro))
        landing = call(function.name, {variable(subject->variable)});
    }
    const Strings names = setting_.names;
    Statements body = rest();
    setting_.names = names;
    if (!landing && setting_.escapes) landing = variable("fuzz_escape");
    return landing ? Statements{{Kind::kGuard, landing, body}} : body;
  }

  Statements feed() {
    Statements all = at(Moment::kConfigure, 0);
    const size_t lasting = setting_.handles.size();
    const Sequel sequel = {.then = [&] { return jumping_since(lasting, [&] { return go_on(); }); },
                           .otherwise = [&] { return at(Moment::kInspect, 0); },
                           .accepts = !protocol_.deferred};
    const Rest between = [&] {
      const Statements calls = setting_.focus != nullptr ? Statements() : at(Moment::kUse, 0);
      return calls.empty() ? calls : Statements{when(call("fuzz_flag"), calls)};
    };
    append(all,
           protocol_.chunked ? caller_.call_in_chunks(sequel, between) : caller_.call(protocol_.isf, sequel));
    return all;
  }

  /// Where the way in itself makes the object that errors jump through, the guard follows it.
  Statements jumping_since(size_t lasting, const Rest& rest) {
    const bool has_landing =
        std::any_of(setting_.handles.begin() + lasting, setting_.handles.end(), [&](const Handle& handle) {
          return std::ranges::any_of(setting_.api.facts.functions, [&](const facts::Function& function) {
            return !handle.kind.empty() && jumps_through(function) == handle.kind;
          });
        });
    return has_landing ? guarded(rest) : rest();
  }

  Statements go_on() {
    Statements all = protocol_.deferred ? Statements() : at(Moment::kAdjust, 0);
    const Rest complete = [&] {
      Statements last = completed(0);
      if (setting_.is_answering()) last.push_back(assign(variable("fuzz_answered"), number(1)));
      return last;
    };
    std::vector<Rest> ways;
    for (const Steps& ending : protocol_.endings)
      ways.emplace_back([&] { return sequence(ending, 0, complete, protocol_.deferred); });
    return after_adjusting(std::move(all), ways.empty()       ? complete()
                                           : ways.size() == 1 ? ways[0]()
                                                              : Statements{{.kind = Kind::kChoice,
                                                                            .body = caller_.either(ways)}});
  }

  Statements after_adjusting(Statements adjustments, Statements rest) const {
    append(adjustments, !adjustments.empty() && may_adjust_fatally() ? heeding(std::move(rest)) : rest);
    return adjustments;
  }

  bool may_adjust_fatally() const {
    return std::ranges::any_of(protocol_.options, [&](const Option& option) {
      return option.moment == Moment::kAdjust && contract(option.function).fatal;
    });
  }

  Statements completed(size_t first_handle) {
    Statements all = at(Moment::kInspect, first_handle);
    append(all, at(Moment::kUse, first_handle));
    return all;
  }

  /// `reads` says that the first step is the one that reads the document.
  Statements sequence(const Steps& steps, size_t index, const Rest& rest, bool reads = false) {
    if (index == steps.size()) return rest();
    const Step& step = steps[index];
    const Rest next = [&] { return sequence(steps, index + 1, rest); };
    if (!step.repeats) {
      const Rest then = [&] {
        Statements all = reads ? at(Moment::kAdjust, 0) : Statements();
        all = after_adjusting(std::move(all), next());
        if (!step.undo.empty()) append(all, caller_.call(step.undo, {}));
        return all;
      };
      return caller_.call(step.function,
                          {.then = then,
                           .otherwise = reads ? [&] { return at(Moment::kInspect, 0); } : Rest(),
                           .accepts = reads});
    }
    const size_t outer = setting_.handles.size();
    const Rest turn = [&] {
      Statements all = completed(outer);
      for (const Hypothesis* source : contract(step.function).standing(Shape::kHandle)) {
        if (const Handle* handle = setting_.find(source->kind))
          append(all, options_on(Handle(*handle), Moment::kTurn));
      }
      append(all, sequence(step.body, 0, [&, inner = setting_.handles.size()] { return completed(inner); }));
      return all;
    };
    Statements all = caller_.call(step.function, {.then = turn, .repeats = true, .accepts = reads});
    if (std::any_of(setting_.handles.begin(), setting_.handles.begin() + outer,
                    [](const Handle& one) { return one.gone; }))
      throw Unfit{step.function, 0, "a call in its loop takes over an object from outside"};
    append(all, heeding(next()));
    return all;
  }

  /// After a fatal result, objects are only released.
  bool heeds() const {
    return setting_.focus == nullptr &&
           (may_adjust_fatally() || std::ranges::any_of(protocol_.path(), [&](const auto& name) {
              return bool(contract(name).fatal);
            }));
  }

  Statements heeding(Statements statements) const {
    return heeds() && !statements.empty()
               ? Statements{when(negation(variable("fuzz_gave_up")), std::move(statements))}
               : statements;
  }

  /// The optional calls of that moment, on each object from `first_handle` on, the newest first.
  Statements at(Moment moment, size_t first_handle) {
    Statements all;
    for (size_t place = setting_.handles.size(); place-- > first_handle;) {
      const Handle handle = setting_.handles[place];
      if (!handle.kind.empty() && !handle.spare && setting_.find(handle.kind) == &setting_.handles[place])
        append(all, options_on(handle, moment));
    }
    return all;
  }

  std::vector<const Option*> options_for(const std::string& kind, Moment moment) const {
    std::vector<const Option*> options;
    for (const Option& option : protocol_.options) {
      if (option.kind == kind && option.moment == moment) options.push_back(&option);
    }
    return options;
  }

  Statements options_on(const Handle& subject, Moment moment) {
    const std::vector<const Option*> options = options_for(subject.kind, moment);
    if (options.empty()) return {};
    // A range or a base class that is only passed through is worth no routine.
    const bool only_leads_on =
        options.size() == 1 &&
        setting_.api.function(options[0]->function).native.value_or(facts::Native()).only_leads_on();
    if (setting_.focus == nullptr && !only_leads_on) return {evaluate(routine_call(subject, moment))};
    Statements all;
    if (contains(open_, std::pair(subject.kind, moment))) return all;
    open_.emplace_back(subject.kind, moment);
    for (const Option* option : options) append(all, optional_call(*option));
    open_.pop_back();
    return all;
  }

  /// A range whose items only wrap handles of its own kind may be among them. A change to that one would end
  /// the iterator's life, so the loop ends after the item that it uses.
  bool may_hand_out_itself(const Option& range) const {
    const std::string& item = contract(range.function).result->kind;
    return contracts::is_walk(setting_.api.function(range.function)) && item != range.kind &&
           std::ranges::any_of(options_for(item, Moment::kUse), [&](const Option* step) {
             const std::optional<facts::Native>& native = setting_.api.function(step->function).native;
             return native && native->only_leads_on() && contract(step->function).result->kind == range.kind;
           });
  }

  Statements optional_call(const Option& option) {
    const size_t outer = setting_.handles.size();
    const Rest then = [&] {
      const auto made = contract(option.function).standing(Shape::kProduct).size();
      const size_t first = std::max(outer, setting_.handles.size() - made);
      Statements uses = option.glances ? at(Moment::kInspect, first) : completed(first);
      if (uses.empty() || !may_hand_out_itself(option)) return uses;
      uses.push_back({Kind::kBreak});
      return setting_.focus != nullptr ? uses : Statements{when(call("fuzz_flag"), uses)};
    };
    const bool makes = !contract(option.function).standing(Shape::kProduct).empty();
    const bool in_run = std::exchange(setting_.in_run, false);
    Statements blocks = caller_.either({[&] {
      return caller_.call(option.function, {.then = makes ? then : Rest(), .repeats = option.repeats});
    }});
    setting_.in_run = in_run;
    blocks[0].optional = option.function;
    return blocks;
  }

  /// Whether a call of that moment needs more than a constant object, as itself or as one of its bases.
  bool is_changed(const std::string& kind, Moment moment) const {
    // The main path's objects are handed on, to calls on others and to their makers.
    if (moment != Moment::kInspect && std::ranges::any_of(protocol_.path(), [&](const std::string& step) {
          return contract(step).takes(kind) || contract(step).makes(kind);
        }))
      return true;
    return std::ranges::any_of(options_for(kind, moment), [&](const Option* option) {
      const facts::Function& function = setting_.api.function(option->function);
      if (contracts::is_conversion(function))
        return is_changed(contract(option->function).result->kind, moment);
      return std::ranges::any_of(function.parameters, [&](const facts::Parameter& one) {
        return setting_.api.kind_of(one.type) == kind && !one.type.constant;
      });
    });
  }

  /// One routine serves all objects of a kind. It is also given the main path's other objects.
  Expression routine_call(Handle subject, Moment moment) {
    subject.type.constant |= setting_.api.facts.cxx && !is_changed(subject.kind, moment);
    const bool constant = setting_.api.shape(subject.type).constant;
    const auto at_hand = [&](const std::string& kind) { return setting_.find(kind) != nullptr; };
    auto known = std::ranges::find_if(served_, [&](const Served& one) {
      return one.moment == moment && one.handles[0].kind == subject.kind &&
             setting_.api.shape(one.handles[0].type).constant == constant &&
             std::ranges::all_of(one.handles, at_hand, &Handle::kind);
    });
    const Served served = known != served_.end() ? *known : serve(subject, moment);
    Expressions arguments;
    for (const Handle& wanted : served.handles)
      arguments.push_back(setting_.passed_as(*setting_.find(wanted.kind), wanted.type));
    return call(served.name, arguments);
  }

  struct Served {
    Moment moment;
    std::string name;
    /// Its parameters, the subject first.
    std::vector<Handle> handles;
  };

  Served serve(const Handle& subject, Moment moment) {
    const std::vector<Handle> outer_handles = setting_.handles;
    const Strings outer_names = std::exchange(setting_.names, {});
    const bool in_run = setting_.in_run;
    const std::string outer_turn = std::exchange(setting_.turn, "");
    const bool is_const = setting_.api.facts.cxx && subject.type.constant && is_changed(subject.kind, moment);
    Served served = {moment,
                     fmt::format("{}_{}{}", moment == Moment::kTurn ? "draw_on" : name_of(moment),
                                 is_const ? "const_" : "", setting_.noun_for(subject.kind)),
                     {subject}};
    const Strings wanted = wanted_by(subject.kind, moment);
    for (const Handle& other : context_ ? *context_ : outer_handles) {
      const bool is_new = std::ranges::count(served.handles, other.kind, &Handle::kind) == 0;
      if (is_new && !other.kind.empty() && contains(wanted, other.kind) &&
          setting_.find(other.kind) != nullptr)
        served.handles.push_back(other);
    }
    while (std::ranges::count(served_, served.name, &Served::name) > 0 ||
           setting_.api.find(served.name) != nullptr)
      served.name += "_too";
    Routine routine = {served.name, {.base = "void", .function = true}};
    for (Handle& handle : served.handles) {
      handle = {handle.kind, setting_.fresh_name(setting_.noun_for(handle.kind)), handle.type};
      routine.type.parameters.push_back({handle.variable, handle.type});
    }
    served_.push_back(served);
    const auto outer_context = std::exchange(context_, context_ ? context_ : outer_handles);
    setting_.handles.assign(served.handles.rbegin(), served.handles.rend());
    routine.body = routine_body(subject.kind, moment);
    setting_.routines.push_back(std::move(routine));
    context_ = outer_context;
    setting_.in_run = in_run;
    std::tie(setting_.handles, setting_.names, setting_.turn) =
        std::tie(outer_handles, outer_names, outer_turn);
    return served;
  }

  /// A second call would tell the same.
  bool only_asks(const std::string& function) const {
    const facts::Function& known = setting_.api.function(function);
    return (known.native ? contracts::is_query : contracts::only_reads)(setting_.api, known) &&
           contract(function).standing(Shape::kProduct).empty();
  }

  /// Of an optional call that has a loop of its own or only hands a part out, and leads to no further calls.
  bool gains_no_more(const Statement& optional) const {
    bool leads_on = false;
    each_expression(optional.body, [&](const Expression& part) {
      leads_on |= part.form == Form::kCall && std::ranges::count(served_, part.name, &Served::name) > 0;
    });
    const facts::Function& known = setting_.api.function(optional.optional);
    const auto loops = [&](const Option& one) { return one.function == known.name && one.repeats; };
    return !leads_on && (std::ranges::any_of(protocol_.options, loops) ||
                         (known.parameters.size() == 1 && contracts::is_query(setting_.api, known)));
  }

  Statements routine_body(const std::string& kind, Moment moment) {
    const std::string counter = setting_.fresh_name("step");
    const std::vector<Handle> handles = setting_.handles;
    const Strings names = setting_.names;
    Statements calls;
    for (const Option* option : options_for(kind, moment)) {
      try {
        append(calls, optional_call(*option));
      } catch (const Unfit&) {
        std::tie(setting_.handles, setting_.names) = std::tie(handles, names);
        setting_.turn.clear();
        continue;
      }
      if (moment == Moment::kConfigure || moment == Moment::kAdjust)
        calls.back() = {.kind = Kind::kIf,
                        .value = call("fuzz_flag"),
                        .body = calls.back().body,
                        .optional = option->function};
    }
    if (moment == Moment::kTurn) return heeding({{.kind = Kind::kChoice, .body = calls}});
    if (moment != Moment::kUse) return moment == Moment::kInspect ? heeding(calls) : calls;
    const auto asks = [&](const Statement& one) { return only_asks(one.optional) || gains_no_more(one); };
    if (calls.size() <= kMostCallsInARow && std::ranges::all_of(calls, asks)) return heeding(calls);
    Statements body = {{.kind = Kind::kChoice, .body = calls}};
    if (heeds()) body.insert(body.begin(), when(variable("fuzz_gave_up"), {{Kind::kBreak}}));
    return {{.kind = Kind::kLoop,
             .value = call("fuzz_steps", {number(1)}),
             .body = body,
             .variable = facts::Variable{counter, {"unsigned"}}}};
  }

  Setting setting_;
  const Protocol& protocol_;
  Caller caller_;

  std::vector<Served> served_;
  /// The main path's objects, while a routine is composed.
  std::optional<std::vector<Handle>> context_;
  /// With a focus: the options that are being composed, which their own products do not get again.
  std::vector<std::pair<std::string, Moment>> open_;
};

}  // namespace

Program compose(const contracts::Api& api, const contracts::Contracts& contracts, const Protocol& protocol,
                const Focus* focus) {
  return Composer(api, contracts, protocol, focus).run();
}

}  // namespace lorimer::protocol
