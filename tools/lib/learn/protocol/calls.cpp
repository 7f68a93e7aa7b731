#include "learn/protocol/calls.h"

#include "learn/contracts/natives.h"
#include "learn/protocol/answers.h"

namespace lorimer::protocol {
namespace {

using contracts::Contract;
using contracts::Hypothesis;
using contracts::Ownership;
using contracts::Shape;
using namespace program;

Statements run(const Rest& rest) {
  return rest ? rest() : Statements();
}

Expression all_of(const Expressions& conditions) {
  Expression all;
  for (const Expression& condition : conditions) {
    if (condition) all = all ? apply(all, "&&", condition) : condition;
  }
  return all;
}

Statement loop(const std::string& counter, Expression bound, Statements body) {
  return {.kind = Kind::kLoop,
          .value = std::move(bound),
          .body = std::move(body),
          .variable = facts::Variable{counter, {"size_t"}}};
}

Statement leave_unless(const Expression& condition) {
  return when(negation(condition), {{Kind::kBreak}});
}

/// Whether it makes such an object from bytes and numbers alone, so that a second call disturbs nothing.
bool parses_alone(const Contract& way_in, const std::string& kind) {
  return way_in.result->kind == kind && way_in.result->is_owned() &&
         std::ranges::all_of(way_in.parameters, [](const contracts::Claim& claim) {
           return contains(
               std::array{Shape::kInput, Shape::kChoice, Shape::kSlot, Shape::kProduct, Shape::kBytes},
               claim->shape);
         });
}

}  // namespace

/// The statements of one call, from the declarations of its products to their release.
class Caller::Site {
 public:
  Site(Caller& caller, const Contract& contract, const Sequel& sequel, Supply supply)
      : caller_(caller),
        setting_(caller.setting_),
        contract_(contract),
        sequel_(sequel),
        supply_(std::move(supply)) {}

  Statements compose() {
    Statements all = supply_.fresh;
    Expression result = invocation();
    const Hypothesis& returned = *contract_.result;
    const bool hands_out = returned.shape == Shape::kProduct ||
                           (returned.shape == Shape::kBytes && (returned.is_owned() || returned.spare > 0));
    const bool is_heard = !setting_.answers_from(contract_.function).empty();
    const bool depends = is_heard || sequel_.then || sequel_.repeats || !supply_.products.empty() ||
                         !supply_.consumed_on_success.empty();
    facts::Type type = variable_type(setting_.api, setting_.api.function(contract_.function).result, 0);
    type.constant |= supply_.is_constant;
    if (hands_out) {
      all.push_back(
          declare(setting_.fresh_name(returned.kind.empty() ? "result" : setting_.noun_for(returned.kind)),
                  type, result));
      result = variable(all.back().variable->name);
      supply_.products.insert(supply_.products.begin(), {{returned.kind, result.name, type,
                                                          returned.is_owned() ? returned.releaser : ""},
                                                         &returned,
                                                         setting_.api.shape(type).pointers == 0});
    } else if (is_heard ? setting_.api.shape(type).is(facts::Shape::kVoid)
                        : !depends || !contract_.success->value) {
      all.push_back(evaluate(result));
    } else if (is_heard || !supply_.products.empty() || !supply_.consumed.empty()) {
      all.push_back(declare(setting_.fresh_name("status"), type, result));
      result = variable(all.back().variable->name);
    }
    heard_ = hearing(setting_, contract_.function, supply_, result);
    if (depends && !hands_out)
      success_ = contracts::substituted(contract_.success->value, [&](const auto&) { return result; });
    for (const std::string& name : supply_.consumed) give_away(name, all.back().takes);
    std::stable_partition(supply_.products.begin(), supply_.products.end(),
                          [](const Product& one) { return one.hypothesis->ownership == Ownership::kOwned; });
    append(all, holding(0, all.empty() ? nullptr : &all.back().makes));
    if (sequel_.repeats && success_ && owes_always()) all.push_back(leave_unless(success_));
    return all;
  }

 private:
  Expression invocation() {
    const facts::Function& function = setting_.api.function(contract_.function);
    if (contracts::is_accessor(function.name)) return field(supply_.arguments[0], function.member);
    Expression made = program::call(function.name, supply_.arguments);
    if (contract_.fatal && setting_.focus == nullptr)
      made = program::call("fuzz_heed", {made, contract_.fatal});
    // Only the maker that is picked may run.
    for (const std::string& rival : sequel_.rivals) {
      const Supply other = supply(setting_, setting_.contracts.at(rival));
      made = {
          Form::kOperator, "?:", {program::call("fuzz_flag"), program::call(rival, other.arguments), made}};
    }
    return made;
  }

  bool is_aside(const Product& product) const {
    return product.handle.kind.empty() || setting_.api.usage.is_complaint(product.handle.kind);
  }

  bool owes_always() const {
    return !supply_.products.empty() && supply_.products[0].hypothesis->ownership == Ownership::kOwned;
  }

  void give_away(const std::string& name, Strings& takes) {
    std::ranges::find(setting_.handles, name, &Handle::variable)->gone = true;
    takes.push_back(name);
  }

  Statements refusal() const {
    if (sequel_.repeats) return {{Kind::kBreak}};
    return run(sequel_.otherwise);
  }

  /// With the product in scope, and released afterwards unless it was taken over.
  Statements alive(const Product& product, const Rest& rest) {
    const size_t place = setting_.handles.size();
    setting_.handles.push_back(product.handle);
    setting_.handles.back().spare = sequel_.spare;
    Statements all;
    const Expression held = variable(product.handle.variable);
    if (product.handle.kind.empty() && product.hypothesis->spare > 0)
      all.push_back(evaluate(program::call("fuzz_look_at_text", {held})));
    for (const Hypothesis& part : product.hypothesis->parts) {
      if (part.shape != Shape::kBytes) continue;
      const Expression size = contracts::substituted(
          part.value, [&](const std::string& name) { return field(held, name.substr(1)); });
      all.push_back(evaluate(program::call("fuzz_look", {field(held, part.name), size})));
    }
    Statements inner = rest();
    const auto shared = setting_.shared.find(product.handle.kind);
    const bool shares = shared != setting_.shared.end() && !sequel_.spare &&
                        setting_.find(product.handle.kind) == &setting_.handles[place] &&
                        std::ranges::count(setting_.handles, product.handle.kind, &Handle::kind) == 1;
    if (shares) all.push_back(assign(variable(shared->second.name), held));
    append(all, inner);
    const Handle handle = setting_.handles[place];
    setting_.handles.resize(place);
    if (!handle.gone && !handle.releaser.empty()) all.push_back(setting_.release(handle));
    return all;
  }

  /// First the products that must be released whatever the outcome, each inside the one before.
  Statements holding(size_t index, Strings* made_by_call) {
    if (index == supply_.products.size() ||
        supply_.products[index].hypothesis->ownership != Ownership::kOwned)
      return tested(index);
    const Product& product = supply_.products[index];
    const Rest inside = [&] {
      return alive(product, [&] { return holding(index + 1, product.in_place ? made_by_call : nullptr); });
    };
    if (product.in_place && made_by_call != nullptr) {
      made_by_call->push_back(product.handle.variable);
      return inside();
    }
    // What stands beside an object or a status, such as an error's text, may be absent.
    if (is_aside(product) && (index > 0 || success_)) {
      Statement freeing = when(apply(variable(product.handle.variable), "!=", null()),
                               alive(product, [] { return Statements(); }));
      freeing.makes = {product.handle.variable};
      Statements all = {freeing};
      append(all, holding(index + 1, nullptr));
      return all;
    }
    const bool breaks_later = sequel_.repeats && (success_ || index > 0);
    Statement guard =
        caller_.branch(product.in_place ? number(1) : apply(variable(product.handle.variable), "!=", null()),
                       inside, [&] { return breaks_later ? Statements() : refusal(); });
    guard.makes = {product.handle.variable};
    guard.accepts = sequel_.accepts && !success_;
    return {guard};
  }

  /// The test of success, and the products that exist only then.
  Statements tested(size_t first) {
    Expressions conditions = {success_};
    for (size_t i = first; i < supply_.products.size(); ++i) {
      const Product& product = supply_.products[i];
      const Expression held = variable(product.handle.variable);
      if (!product.in_place &&
          (!is_aside(product) || product.hypothesis->is_owned() || (i == 0 && !success_)))
        conditions.push_back(apply(held, "!=", null()));
      // A reader may report success for ever once its input has ended.
      if (product.in_place && sequel_.repeats && setting_.api.shape(product.handle.type).pointers > 0)
        conditions.push_back(negation(program::call(
            "fuzz_is_blank",
            {held, {.form = Form::kSizeOf, .type = variable_type(setting_.api, product.handle.type, 1)}})));
    }
    Strings takes;
    const std::function<Statements(size_t)> inside = [&](size_t index) {
      if (index < supply_.products.size())
        return alive(supply_.products[index], [&] { return inside(index + 1); });
      for (const std::string& name : supply_.consumed_on_success) give_away(name, takes);
      Statements all = heard_;
      append(all, run(sequel_.then));
      return all;
    };
    Expression condition = all_of(conditions);
    Strings makes;
    for (size_t i = first; i < supply_.products.size(); ++i) {
      if (supply_.products[i].hypothesis->is_owned()) makes.push_back(supply_.products[i].handle.variable);
    }
    if (!condition && makes.empty() && supply_.consumed_on_success.empty()) return inside(first);
    Statement guard = caller_.branch(
        condition ? condition : number(1), [&] { return inside(first); },
        [&] { return sequel_.repeats && owes_always() ? Statements() : refusal(); });
    guard.makes = makes;
    guard.takes = takes;
    guard.accepts = sequel_.accepts && condition;
    return {guard};
  }

  Caller& caller_;
  Setting& setting_;
  const Contract& contract_;
  const Sequel& sequel_;
  Supply supply_;
  Expression success_;
  Statements heard_;
};

Statement Caller::branch(Expression condition, const Rest& body, const Rest& otherwise) {
  Statements both = either({body, otherwise});
  return when(std::move(condition), std::move(both[0].body), std::move(both[1].body));
}

Statements Caller::either(const std::vector<Rest>& ways) {
  const std::vector<Handle> before = setting_.handles;
  const Strings names = setting_.names;
  Statements blocks;
  std::vector<std::vector<Handle>> afters;
  for (const Rest& way : ways) {
    blocks.push_back({.kind = Kind::kBlock, .body = run(way)});
    afters.push_back(std::exchange(setting_.handles, before));
    setting_.names = names;
  }
  for (size_t place = before.size(); place-- > 0;) {
    if (before[place].gone ||
        std::ranges::none_of(afters, [&](const auto& after) { return after[place].gone; }))
      continue;
    for (size_t way = 0; way < ways.size(); ++way) {
      Statements& body = blocks[way].body;
      if (!afters[way][place].gone)
        body.insert(!body.empty() && body.back().kind == Kind::kBreak ? body.end() - 1 : body.end(),
                    setting_.release(before[place]));
    }
    setting_.handles[place].gone = true;
  }
  return blocks;
}

std::string Caller::link_of(const Contract& getter) const {
  const std::string& kind = getter.result->kind;
  if (!contracts::is_accessor(getter.function) || !setting_.api.has_fields(kind) || getter.takes(kind))
    return "";
  for (const facts::Variable& member : setting_.api.facts.types.structures.at(kind)) {
    const facts::Shape shape = setting_.api.shape(member.type);
    if (shape.is(facts::Shape::kStructure, 1) && shape.name == kind && !member.type.array) return member.name;
  }
  return "";
}

Statements Caller::walk(const Contract& getter, const Supply& supplied, const std::string& link,
                        const Rest& each) {
  const facts::Function& declared = setting_.api.function(getter.function);
  const Handle item = {getter.result->kind, setting_.fresh_name(setting_.noun_for(getter.result->kind)),
                       variable_type(setting_.api, declared.result, 0)};
  const std::string outer_turn = std::exchange(setting_.turn, setting_.fresh_name("turn"));
  const Expression held = variable(item.variable);
  setting_.handles.push_back(item);
  Statements turn = {when(apply(held, "==", null()), {{Kind::kBreak}})};
  append(turn, run(each));
  turn.push_back(assign(held, field(held, link)));
  setting_.handles.pop_back();
  return {declare(item.variable, item.type, field(supplied.arguments[0], declared.member)),
          loop(std::exchange(setting_.turn, outer_turn), number(kInnerTurns), turn)};
}

Statements Caller::call(const std::string& function, const Sequel& sequel) {
  const Contract& contract = setting_.contracts.at(function);
  if (!contract.excluded.empty()) throw Unfit{function, 0, contract.excluded};
  return with_needs(contract, sequel.shuns_fields, [&] {
    const std::string outer_turn = setting_.turn;
    if (sequel.repeats) setting_.turn = setting_.fresh_name("turn");
    const std::string turn = setting_.turn;
    const bool rereads = sequel.spare && function == protocol_.isf;
    const bool makes_target = setting_.in_run && !sequel.spare && !contract.result->kind.empty() &&
                              function != protocol_.isf &&
                              contracts::overwrites(setting_.api, protocol_.isf, contract.result->kind);
    const Supply supplied = supply(
        setting_, contract, {.bytes = variable(rereads ? "fuzz_second" : "input"), .plain = makes_target});
    const Rest site = [&] {
      if (const std::string link = link_of(contract);
          !link.empty() && !sequel.spare && !sequel.repeats && (setting_.in_run || !making_.empty()))
        return walk(contract, supplied, link, sequel.then);
      Statements all = supplied.buffers;
      if (function.ends_with('=')) {
        all.push_back(assign(field(supplied.arguments[0], setting_.api.function(function).member),
                             supplied.arguments[1]));
        append(all, run(sequel.then));
        return all;
      }
      if (sequel.repeats && (!supplied.consumed.empty() || !supplied.consumed_on_success.empty()))
        throw Unfit{function, 0, "it cannot take one object over again and again"};
      Statements once = Site(*this, contract, sequel, supplied).compose();
      if (!sequel.repeats) append(all, once);
      if (sequel.repeats)
        all.push_back(loop(turn,
                           outer_turn.empty() && setting_.in_run
                               ? program::call("fuzz_rounds", {variable("input")})
                               : number(kInnerTurns),
                           std::move(once)));
      return all;
    };
    Statements all = supplied.choices;
    append(all, supplied.conditions.empty() ? site() : Statements{branch(all_of(supplied.conditions), site)});
    setting_.turn = outer_turn;
    return all;
  });
}

Statements Caller::call_in_chunks(const Sequel& sequel, const Rest& between) {
  const Contract& contract = setting_.contracts.at(protocol_.isf);
  const auto named = [&](const char* name) { return variable(setting_.fresh_name(name)); };
  const Expression most = named("chunk_size"), rest = named("rest"), chunk = named("chunk"),
                   accepted = named("accepted");
  const Expression input = variable("input");
  const Supply supplied =
      supply(setting_, contract, {chunk, apply(field(chunk, "size"), "==", field(rest, "size"))});
  if (!supplied.products.empty() || !supplied.consumed.empty() || !supplied.conditions.empty() ||
      contract.result->shape != Shape::kChoice)
    throw Unfit{protocol_.isf, 0, "it makes an object of each piece"};
  Expression fed = program::call(protocol_.isf, supplied.arguments);
  Statements turn = {declare(chunk.name, {"FuzzBytes"}, program::call("fuzz_front", {rest, most}))};
  // The library may look back at its last output, so each piece gets a block of its own.
  append(turn, supplied.buffers);
  append(turn, supplied.fresh);
  const facts::Type& result = setting_.api.function(protocol_.isf).result;
  if (setting_.is_answering() && !setting_.api.shape(result).is(facts::Shape::kVoid)) {
    turn.push_back(declare(setting_.fresh_name("status"), variable_type(setting_.api, result, 0), fed));
    fed = variable(turn.back().variable->name);
  }
  const Expression success =
      contracts::substituted(contract.success->value, [&](const auto&) { return fed; });
  if (success || fed.form == Form::kCall) turn.push_back(success ? assign(accepted, success) : evaluate(fed));
  append(turn, hearing(setting_, protocol_.isf, supplied, fed));
  turn.push_back(assign(rest, program::call("fuzz_after", {rest, supplied.progress ? supplied.progress
                                                                                   : field(chunk, "size")})));
  turn.push_back(
      when(apply(negation(accepted), "||", apply(field(rest, "size"), "==", number(0))), {{Kind::kBreak}}));
  append(turn, run(between));
  const bool pinned = setting_.focus != nullptr && setting_.focus->function != protocol_.isf;
  Statements all = {declare(most.name, {"size_t"},
                            setting_.is_answering() ? program::call("fuzz_piece_size", {input})
                            : pinned                ? field(input, "size")
                                                    : program::call("fuzz_chunk_size", {input})),
                    declare(rest.name, {"FuzzBytes"}, input), declare(accepted.name, {"int"}, number(1))};
  append(all, supplied.choices);
  all.push_back(loop(setting_.fresh_name("turn"), number(1000, "FUZZ_ROUNDS"), turn));
  all.push_back(branch(accepted, sequel.then, sequel.otherwise));
  all.back().accepts = true;
  return all;
}

Statements Caller::make(const Need& need, bool spare, const Rest& rest) {
  const std::string& kind = need.kind;
  // An empty object tells little when it is compared or merged with the first.
  const Contract& way_in = setting_.contracts.at(protocol_.isf);
  if (spare && !need.owned && !protocol_.deferred && parses_alone(way_in, kind))
    return call(protocol_.isf, {.then = rest, .spare = true});
  const Contract* maker = maker_for(setting_, protocol_, making_, need);
  if (maker == nullptr) return rest();
  const auto chosen = protocol_.makers.find(kind);
  const bool has_rivals = !spare && setting_.focus == nullptr && chosen != protocol_.makers.end() &&
                          chosen->second[0] == maker->function;
  const Strings outer = making_;
  making_.push_back(maker->function);
  return call(maker->function,
              {.then =
                   [&] {
                     making_ = outer;
                     return rest();
                   },
               .spare = spare,
               .shuns_fields = need.shuns_fields,
               .rivals = has_rivals ? Strings(chosen->second.begin() + 1, chosen->second.end()) : Strings()});
}

Statements Caller::with_objects(Strings kinds, const Rest& rest) {
  if (kinds.empty()) return rest();
  const std::string kind = kinds[0];
  kinds.erase(kinds.begin());
  const Rest others = [&] { return with_objects(kinds, rest); };
  if (setting_.find(kind) != nullptr) return others();
  // Before there is a document, an object's fields are mostly empty, and what a step needs is made afresh.
  const Need afresh = {.kind = kind, .shuns_fields = true};
  const bool is_for_a_step = !setting_.contracts.at(protocol_.isf).takes(kind);
  return make(
      is_for_a_step && maker_for(setting_, protocol_, making_, afresh) != nullptr ? afresh : Need{kind},
      false, others);
}

Statements Caller::with_needs(const Contract& contract, bool shuns_fields, const Rest& rest) {
  const std::vector<const Hypothesis*> needs = contract.standing(Shape::kHandle);
  const bool on_path = contains(setting_.path, contract.function);
  const std::function<Statements(size_t)> from = [&](size_t index) {
    if (index == needs.size()) return rest();
    const Hypothesis& needed = *needs[index];
    const Handle* at_hand = setting_.find(needed.kind);
    const bool repeated = std::any_of(needs.begin(), needs.begin() + index,
                                      [&](const auto* other) { return other->kind == needed.kind; });
    const bool can_go = at_hand != nullptr && on_path && !at_hand->releaser.empty();
    const Rest next = [&] { return from(index + 1); };
    if (at_hand != nullptr && !repeated && (!needed.is_consumed() || can_go)) return next();
    return make({needed.kind, needed.is_consumed(), shuns_fields}, at_hand != nullptr || needed.is_consumed(),
                next);
  };
  return from(0);
}

}  // namespace lorimer::protocol
