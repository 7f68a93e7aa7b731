#include "learn/protocol/arguments.h"

#include "learn/contracts/buffers.h"
#include "learn/contracts/natives.h"
#include "learn/protocol/stubs.h"

namespace lorimer::protocol {
namespace {

using contracts::Hypothesis;
using contracts::Shape;
using Base = facts::Shape;
using namespace program;

/// The room for output of a call that is not given the document.
constexpr long kSideCapacity = 256;
constexpr long kAmpleRoom = 1 << 20;

/// A parameter or a field.
struct Slot {
  facts::Variable declared;
  const Hypothesis* hypothesis = nullptr;
  Expression value;
};
using Slots = std::vector<Slot>;

Expression times(Expression count, long factor) {
  return factor == 1 ? count : apply(std::move(count), "*", number(factor));
}

Expression null_if(Expression condition, Expression pointer) {
  if (condition.form != Form::kCall) return pointer;
  return {Form::kOperator, "?:", {std::move(condition), null(), std::move(pointer)}};
}

Slot* slot_named(Slots& slots, const std::string& name) {
  const auto found = std::ranges::find(slots, name, [](const Slot& slot) { return slot.declared.name; });
  return found == slots.end() ? nullptr : &*found;
}

class Supplier {
 public:
  Supplier(Setting& setting, const contracts::Contract& contract, const Feed& feed)
      : setting_(setting), api_(setting.api), contract_(contract), feed_(feed) {}

  Supply run() {
    const std::vector<facts::Parameter>& parameters = api_.function(contract_.function).parameters;
    Slots slots;
    for (size_t i = 0; i < parameters.size(); ++i)
      slots.push_back({{parameters[i].name, parameters[i].type}, &*contract_.parameters[i]});
    fill(slots);
    for (const Expression& condition : contract_.preconditions)
      supply_.conditions.push_back(resolved(condition, slots));
    if (setting_.focus != nullptr && setting_.focus->function == contract_.function) {
      Statements notes;
      for (const Expression& term : setting_.focus->noted)
        notes.push_back(evaluate(call("fuzz_note", {resolved(term, slots)})));
      append(supply_.buffers, notes);
    }
    for (const Slot& slot : slots) supply_.arguments.push_back(slot.value);
    append(supply_.arguments, contract_.further);
    return std::move(supply_);
  }

 private:
  /// Data settles the lengths beside it, so it comes before the siblings' own hypotheses.
  void fill(Slots& slots) {
    for (Slot& slot : slots) {
      if (slot.hypothesis == nullptr ||
          !contains(std::array{Shape::kInput, Shape::kOutput, Shape::kChoice}, slot.hypothesis->shape))
        continue;
      for (const Hypothesis& part : slot.hypothesis->parts) {
        const Hypothesis*& standing = slot_named(slots, part.name)->hypothesis;
        if (standing == nullptr || !standing->document) standing = &part;
      }
    }
    const auto pass = [&](const std::function<bool(const Hypothesis&)>& due) {
      for (Slot& slot : slots) {
        if (!slot.value && slot.hypothesis != nullptr && due(*slot.hypothesis))
          slot.value = value_for(slot, slots);
      }
    };
    pass([](const Hypothesis& one) { return one.shape == Shape::kHandle; });
    pass([](const Hypothesis& one) { return one.document && !one.length.empty(); });
    pass([](const Hypothesis& one) { return one.shape == Shape::kInput && !one.length.empty(); });
    pass([](const Hypothesis& one) { return !one.length.empty(); });
    pass([](const Hypothesis& one) { return one.shape == Shape::kChoice; });
    pass([](const Hypothesis&) { return true; });
  }

  Expression data_for(const Hypothesis& hypothesis) {
    if (hypothesis.fixed.empty()) return hypothesis.document ? feed_.bytes : variable("fuzz_second");
    const std::string name = setting_.add_routine(
        {"fixed_document",
         {.base = "char", .constant = true, .stars = "*", .function = true},
         {{Kind::kReturn, text(hypothesis.fixed)}},
         "A document from the project's own tests or samples, to set the library up with."});
    return call("fuzz_bytes", {call(name)});
  }

  Expression value_for(Slot& slot, Slots& slots) {
    const Hypothesis& hypothesis = *slot.hypothesis;
    const Expression bytes = data_for(hypothesis);
    switch (hypothesis.shape) {
      case Shape::kChoice:
        return resolved(is_doubtful_step(hypothesis) ? contracts::usual(hypothesis.value) : hypothesis.value,
                        slots);
      case Shape::kInput:
        return input_for(slot, slots, bytes);
      case Shape::kOutput:
        return output_for(slot, slots);
      case Shape::kSlot:
        return address(supply_.told[slot.declared.name] = local(supply_.fresh, slot.declared.name,
                                                                variable_type(api_, slot.declared.type, 1),
                                                                resolved(hypothesis.value, slots)));
      case Shape::kPath:
        return call("fuzz_path", {bytes});
      case Shape::kStream:
        return call("fuzz_file", {bytes});
      case Shape::kDescriptor:
        return call("fuzz_descriptor", {bytes});
      case Shape::kCommandLine:
        return command_line(slot, slots);
      case Shape::kHandle:
        return handle_for(slot);
      case Shape::kProduct:
      case Shape::kBytes:
        return product_for(slot);
      case Shape::kStructure:
        return null_if(resolved(hypothesis.value, slots), structure_for(slot));
      case Shape::kCallback:
        return callback_for(slot);
    }
    return {};
  }

  [[noreturn]] void give_up(const Slot& slot, const std::string& why) const {
    const std::vector<facts::Parameter>& parameters = api_.function(contract_.function).parameters;
    const auto position = std::ranges::find(parameters, slot.declared.name, &facts::Parameter::name);
    throw Unfit{contract_.function,
                position == parameters.end() ? 0 : static_cast<size_t>(position - parameters.begin() + 1),
                why};
  }

  Expression local(Statements& place, const std::string& name, const facts::Type& type,
                   Expression value = {}) {
    place.push_back(declare(setting_.fresh_name(name), type, std::move(value)));
    return variable(place.back().variable->name);
  }

  /// Every input takes a step, so a guess about it must not put them all at risk.
  bool is_doubtful_step(const Hypothesis& hypothesis) const {
    return !hypothesis.sure && hypothesis.name.empty() && contains(setting_.path, contract_.function) &&
           contract_.standing(Shape::kProduct).empty() &&
           std::ranges::none_of(contract_.parameters, [](const auto& claim) { return claim->document; });
  }

  bool is_pinned() const {
    return feed_.plain || (setting_.focus != nullptr && setting_.focus->function != contract_.function);
  }

  /// A sibling that a size or a condition mentions gets a variable, so that it is chosen only once.
  Expression sibling(Slot& slot, Slots& slots) {
    if (!slot.value) slot.value = value_for(slot, slots);
    if (slot.value.form != Form::kVariable && slot.value.form != Form::kNumber &&
        api_.shape(slot.declared.type).is_number())
      slot.value =
          local(supply_.choices, slot.declared.name, variable_type(api_, slot.declared.type, 0), slot.value);
    return slot.value;
  }

  Expression resolved(const Expression& expression, Slots& slots) {
    return contracts::substituted(
        is_pinned() ? contracts::usual(expression) : expression, [&](const std::string& name) {
          if (name == "#last") return feed_.is_last;
          if (name == "#turn")
            return setting_.turn.empty() ? call("fuzz_number", {number(0), number(0), number(8)})
                                         : variable(setting_.turn);
          if (name == "#size") return field(feed_.bytes, "size");
          if (name[0] == '$') return sibling(*slot_named(slots, name.substr(1)), slots);
          const Handle* handle = setting_.find(name.substr(1));
          if (handle == nullptr)
            throw Unfit{contract_.function, 0, "a size depends on an object that is not at hand"};
          return variable(handle->variable);
        });
  }

  /// Returns the variable that holds it, for a length that is passed by address.
  Expression tell_length(Slot& length, const Expression& count) {
    if (api_.shape(length.declared.type).pointers == 0) {
      length.value = count;
      return {};
    }
    Expression held =
        local(supply_.fresh, length.declared.name, variable_type(api_, length.declared.type, 1), count);
    length.value = address(supply_.told[length.declared.name] = held);
    return held;
  }

  /// The count that a length was given by another buffer.
  Expression told(const Slot& length) const {
    return length.value.form == Form::kAddress ? supply_.fresh.back().value : length.value;
  }

  Expression bounded(const Slot& slot, Expression size) {
    if (size.form == Form::kNumber || size.name == "fuzz_picture_size") return size;
    size = local(supply_.choices, slot.declared.name + "_size", {"size_t"}, std::move(size));
    supply_.conditions.push_back(apply(size, ">", number(0)));
    supply_.conditions.push_back(apply(size, "<=", number(1 << 24, "FUZZ_MOST_ROOM")));
    return size;
  }

  Expression span_for(const Slot& slot, Slot& end, const Expression& bytes) {
    Expression begin = local(supply_.buffers, slot.declared.name, variable_type(api_, slot.declared.type, 0),
                             call("fuzz_copy", {bytes}));
    end.value = local(supply_.buffers, end.declared.name, variable_type(api_, end.declared.type, 0),
                      apply(begin, "+", field(bytes, "size")));
    return begin;
  }

  Expression input_for(Slot& slot, Slots& slots, const Expression& bytes) {
    const Hypothesis& input = *slot.hypothesis;
    if (contract_.way_in && !input.document && !std::ranges::any_of(slots, [](const Slot& one) {
          return one.hypothesis != nullptr && one.hypothesis->document;
        }))
      give_up(slot, "it is another way in");
    const long item = contracts::item_size(api_, slot.declared.type);
    if (input.value) return call("fuzz_repeat", {bytes, bounded(slot, resolved(input.value, slots))});
    if (Slot* length = slot_named(slots, input.length)) {
      if (api_.shape(length->declared.type).is(Base::kByte, 1)) return span_for(slot, *length, bytes);
      if (length->value) return call("fuzz_repeat", {bytes, times(told(*length), item)});
      const Expression size = field(bytes, "size");
      const Expression held = tell_length(*length, item == 1 ? size : apply(size, "/", number(item)));
      if (input.document && item == 1) supply_.progress = held;
    }
    if (item == 1 && input.spare <= 1) return call(input.spare == 0 ? "fuzz_copy" : "fuzz_text", {bytes});
    return call("fuzz_items", {bytes, number(item), number(input.spare)});
  }

  Expression output_for(Slot& slot, Slots& slots) {
    const Hypothesis& output = *slot.hypothesis;
    const long item = contracts::item_size(api_, slot.declared.type);
    Slot* length = slot_named(slots, output.length);
    const bool measuring = setting_.focus != nullptr && !setting_.focus->measured.empty();
    Expression size;
    if (length == nullptr) {
      if (!output.value && !measuring) give_up(slot, "nothing tells its size");
      size = output.value ? bounded(slot, resolved(output.value, slots)) : number(kAmpleRoom);
    } else if (length->value) {
      size = times(told(*length), item);
    } else {
      const bool fed =
          std::ranges::any_of(contract_.parameters, [](const auto& claim) { return claim->document; });
      const Expression basis = fed ? field(variable("input"), "size") : number(kSideCapacity);
      const Expression chosen = is_pinned() ? number(1 << 15) : call("fuzz_capacity", {basis});
      const Expression capacity = local(supply_.choices, "capacity", {"size_t"}, chosen);
      tell_length(*length, capacity);
      size = times(capacity, item);
    }
    const bool watched = !measuring || (!is_pinned() && setting_.focus->measured == slot.declared.name);
    const Expression room = call(setting_.is_answering() ? "fuzz_zeroed"
                                 : watched               ? "fuzz_room"
                                                         : "fuzz_allocate",
                                 {size});
    const facts::Type held =
        variable_type(api_, slot.declared.type, api_.shape(slot.declared.type).pointers - 1);
    const Expression block = local(supply_.buffers, slot.declared.name, held, room);
    supply_.told[slot.declared.name] = block;
    supply_.rooms[slot.declared.name] = size;
    return api_.shape(slot.declared.type).pointers == 2 ? address(block) : block;
  }

  Expression command_line(Slot& slot, Slots& slots) {
    const Expression option =
        local(supply_.choices, "option", {"char", false, "*"}, resolved(slot.hypothesis->value, slots));
    slot_named(slots, slot.hypothesis->length)->value = {
        Form::kOperator, "?:", {apply(option, "!=", null()), number(3), number(2)}};
    return call("fuzz_arguments", {text(api_.project.name), option, call("fuzz_path", {feed_.bytes})});
  }

  /// The first that is only lent to the call is the object being worked on; any other was made for it.
  Expression handle_for(const Slot& slot) {
    const Hypothesis& given = *slot.hypothesis;
    const Handle* chosen = nullptr;
    for (const Handle& handle : setting_.handles) {
      if (handle.kind != given.kind || handle.gone || contains(used_, handle.variable) ||
          (given.is_consumed() && handle.releaser.empty()))
        continue;
      const bool wants_spare = given.is_consumed() || contains(kinds_, given.kind);
      if (chosen == nullptr || handle.spare == wants_spare || chosen->spare != wants_spare) chosen = &handle;
    }
    if (chosen == nullptr)
      give_up(slot, fmt::format("nothing makes a {}", api_.facts.types.display_name(given.kind)));
    const Base held = api_.shape(chosen->type);
    const Base wanted = api_.shape(slot.declared.type);
    const bool converts = contracts::is_conversion(api_.function(contract_.function));
    supply_.is_constant = converts && held.constant;
    if ((held.constant && !wanted.constant && wanted.pointers > 0 && !converts) ||
        wanted.pointers - held.pointers > 1)
      give_up(slot, "the object at hand is of another form");
    used_.push_back(chosen->variable);
    if (!given.is_consumed()) kinds_.push_back(given.kind);
    if (given.is_consumed())
      (given.ownership == contracts::Ownership::kConsumed ? supply_.consumed : supply_.consumed_on_success)
          .push_back(chosen->variable);
    const Handle handle = *chosen;
    set_fields(variable(handle.variable), given, supply_.fresh);
    return setting_.passed_as(handle, slot.declared.type);
  }

  Expression product_for(const Slot& slot) {
    const Hypothesis& made = *slot.hypothesis;
    const bool in_place = api_.shape(slot.declared.type).pointers == 1;
    const facts::Type type = variable_type(api_, slot.declared.type, in_place ? 0 : 1);
    const Expression size = {.form = Form::kSizeOf, .type = variable_type(api_, slot.declared.type, 1)};
    const Expression held =
        local(supply_.fresh, made.kind.empty() ? slot.declared.name : setting_.noun_for(made.kind), type,
              in_place ? call("fuzz_zeroed", {size}) : null());
    set_fields(held, made, supply_.fresh);
    supply_.told[slot.declared.name] = held;
    supply_.products.push_back(
        {{made.kind, held.name, type, made.is_owned() ? made.releaser : ""}, &made, in_place});
    return in_place ? held : address(held);
  }

  /// It is not on the stack, since the library may keep its address.
  Expression structure_for(const Slot& slot) {
    const bool by_value = api_.shape(slot.declared.type).pointers == 0;
    const facts::Type type = variable_type(api_, slot.declared.type, by_value ? 0 : 1);
    if (by_value) {
      Expression held = local(supply_.fresh, slot.declared.name, type);
      set_fields(held, *slot.hypothesis, supply_.fresh);
      return held;
    }
    Expression block = call("fuzz_zeroed", {{.form = Form::kSizeOf, .type = type}});
    if (slot.hypothesis->parts.empty()) return block;
    facts::Type pointer = type;
    pointer.stars += "*";
    Expression held = local(supply_.fresh, slot.declared.name, pointer, block);
    set_fields(held, *slot.hypothesis, supply_.fresh);
    return held;
  }

  Expression callback_for(const Slot& slot) {
    Hypothesis callback = *slot.hypothesis;
    if (is_pinned()) callback.value = contracts::usual(callback.value);
    if (callback.duty == contracts::Duty::kRead)
      supply_.fresh.push_back(evaluate(call("fuzz_open_reader", {feed_.bytes})));
    return stub_for(setting_, slot.declared, callback);
  }

  /// The field "outer.inner" of an object of that kind, with its declaration.
  std::pair<Expression, facts::Variable> member(Expression object, std::string kind,
                                                const std::string& path) const {
    facts::Variable declared;
    for (const std::string& name : split(path, ".")) {
      declared = *api_.facts.types.field(kind, name);
      kind = api_.shape(declared.type).name;
      object = field(std::move(object), name);
    }
    declared.name = path;
    return {object, declared};
  }

  void set_fields(const Expression& object, const Hypothesis& structure, Statements& place) {
    Slots slots;
    for (const Hypothesis& part : structure.parts) {
      for (const std::string& name : {part.name, part.length}) {
        if (!name.empty() && slot_named(slots, name) == nullptr)
          slots.push_back({member(object, structure.kind, name).second});
      }
      slot_named(slots, part.name)->hypothesis = &part;
    }
    fill(slots);
    for (const Slot& slot : slots) {
      const bool is_zero_already =
          structure.shape != Shape::kHandle && slot.value.form == Form::kNumber && slot.value.number == 0;
      if (!is_zero_already)
        place.push_back(assign(member(object, structure.kind, slot.declared.name).first, slot.value));
    }
    for (const Hypothesis& part : structure.parts) {
      if (part.shape == Shape::kOutput && !part.length.empty())
        supply_.told[part.length] =
            apply(supply_.rooms.at(part.name), "-", member(object, structure.kind, part.length).first);
      if (part.document && structure.shape == Shape::kHandle && !part.length.empty())
        supply_.progress =
            apply(field(feed_.bytes, "size"), "-", member(object, structure.kind, part.length).first);
    }
  }

  Setting& setting_;
  const contracts::Api& api_;
  const contracts::Contract& contract_;
  const Feed& feed_;
  Supply supply_;
  /// The handles given so far, and the kinds of those that are only lent.
  Strings used_;
  Strings kinds_;
};

}  // namespace

facts::Type variable_type(const contracts::Api& api, facts::Type type, int levels) {
  for (; levels > 0; --levels) type = api.facts.types.pointee(type);
  type.stars = replace_all(replace_all(type.stars, "const ", ""), "restrict", "");
  type.constant = type.constant && !type.stars.empty();
  type.array = false;
  type.extent.clear();
  return type;
}

Supply supply(Setting& setting, const contracts::Contract& contract, const Feed& feed) {
  return Supplier(setting, contract, feed).run();
}

}  // namespace lorimer::protocol
