#include "write/rules/snippets.h"

#include "write/plan/print.h"
#include "write/rules/callbacks.h"
#include "write/rules/success.h"
#include "write/rules/supply.h"

namespace lorimer::rules {
namespace {

using flow::Ownership;
using flow::Part;
using plan::hole;
using plan::line;
using plan::Step;
using plan::Steps;

/// Writes one call with what follows from each of its outcomes.
class CallWriter {
 public:
  CallWriter(const Cast& cast, const stages::Document& document)
      : cast_(cast),
        document_(document),
        label_(document.label),
        supply_(supply(cast, document)),
        chunked_(is_chunked(cast, label_)) {
    for (const Given& given : supply_.given) around_.push_back(given.handle.object);
  }

  plan::Snippet write() {
    snippet_ = {.function = label_.name, .setup = supply_.setup, .routines = supply_.routines};
    for (const Given& given : supply_.given) snippet_.given.push_back(given.handle);
    for (const Product& product : supply_.products) {
      if (product.slot->makes_object()) snippet_.products.push_back(product.handle);
    }
    snippet_.steps = supply_.before;
    append(snippet_.steps, guarded(call()));
    append(snippet_.steps, release_given({Ownership::kBorrowed}));
    if (chunked_) feed();
    return snippet_;
  }

 private:
  std::string expression() const {
    Strings arguments = supply_.arguments;
    std::erase(arguments, "");
    const std::string call =
        fmt::format("{}({})", label_.macro.empty() ? label_.name : label_.macro, join(arguments, ", "));
    const std::string fatal = fatal_result_of(cast_.api, cast_.function(label_));
    return fatal.empty() ? call : fmt::format("fuzz_heed({}, {})", call, fatal);
  }

  /// Those of the owned objects that are passed in one of these ways.
  std::vector<const Given*> owned(const std::vector<Ownership>& ways) const {
    std::vector<const Given*> found;
    for (const Given& given : supply_.given) {
      if (!given.handle.owned) continue;
      const bool untold = given.slot->ownership == Ownership::kConsumedOnSuccess && document_.success.empty();
      if (contains(ways, untold ? Ownership::kConsumed : given.slot->ownership)) found.push_back(&given);
    }
    return found;
  }

  Strings variables(Ownership way) const {
    Strings names;
    for (const Given* given : owned({way})) names.push_back(given->handle.variable);
    return names;
  }

  Steps release_given(const std::vector<Ownership>& ways) const {
    Steps steps;
    for (const Given* given : owned(ways)) {
      const std::string releaser = cast_.usual_releaser(given->handle.object);
      if (releaser.empty()) throw Error("nothing releases the {} that it may refuse", given->handle.object);
      steps.push_back(cast_.release(given->handle, releaser, around_));
    }
    return steps;
  }

  Steps guarded(Steps steps) const {
    Strings arguments = supply_.arguments;
    for (const auto& [position, argument] : supply_.unretained) arguments[position] = argument;
    Strings conditions;
    if (cast_.takes_input(label_) && !label_.inputs().empty() && cast_.may_give_up())
      conditions.emplace_back("!fuzz_gave_up");
    for (const std::string& precondition : document_.preconditions) {
      const std::string condition = with_arguments(precondition, arguments);
      conditions.push_back(has_text(condition, "||") ? fmt::format("({})", condition) : condition);
    }
    if (conditions.empty()) return steps;
    Steps refused = release_given({Ownership::kConsumed, Ownership::kConsumedOnSuccess});
    refused.push_back(hole(plan::kElse));
    return {plan::when(join(conditions, " && "), std::move(steps), refused)};
  }

  /// While a product exists.
  Steps lifetime(const Product& product, const Steps& inside) const {
    const plan::Handle& handle = product.handle;
    Steps steps = inside;
    if (product.slot->makes_object()) {
      steps.push_back(hole(handle.use_hole()));
    } else if (is_text(product)) {
      steps.push_back(line(fmt::format("fuzz_look_at_text({});", handle.variable)));
    }
    if (handle.owned)
      steps.push_back(hole(handle.release_hole(), {cast_.release(handle, product.slot->releaser, around_)}));
    return steps;
  }

  bool is_text(const Product& product) const {
    const facts::Shape shape = cast_.api.shape(cast_.function(label_).result);
    const bool measured = label_.first(Part::kNumberOut) != nullptr || label_.first(Part::kLength) != nullptr;
    const bool only_room = !product.handle.owned && !shape.constant;
    return product.slot == &label_.result && shape.is(facts::Shape::kByte, 1) && shape.is_signed &&
           !measured && !only_room;
  }

  static void begin(const Product& product, Step& step) {
    (product.handle.owned ? step.effects.makes : step.effects.borrows).push_back(product.handle.variable);
  }

  bool is_pointer(const Product& product) const {
    return product.slot->part != Part::kObjectInit &&
           !(product.slot->makes_object() && cast_.by_value(product.slot->object));
  }

  /// What happens after success, with everything that then exists alive around it.
  Steps success_steps(Step& test) const {
    Steps steps;
    if (!supply_.output.empty())
      steps.push_back(chunked_ ? plan::when("round == 0", {hole(plan::kProduced)}) : hole(plan::kProduced));
    steps.push_back(hole(plan::kThen));
    Steps after;
    for (const Product& product : supply_.products) {
      const bool tested_alone = product.slot != &label_.result && is_pointer(product);
      if (!tested_alone) {
        steps = lifetime(product, steps);
        begin(product, test);
        continue;
      }
      Step present = plan::when(product.handle.variable + " != NULL",
                                lifetime(product, product.slot->makes_object() ? steps : Steps()));
      begin(product, present);
      product.slot->makes_object() ? void(steps = {present}) : after.push_back(present);
    }
    append(steps, after);
    return steps;
  }

  Steps failure_steps() const {
    Steps steps = release_given({Ownership::kConsumedOnSuccess});
    for (const Product& product : supply_.products) {
      if (!product.handle.owned || product.slot == &label_.result) continue;
      Step release = cast_.release(product.handle, product.slot->releaser, around_);
      release.effects = {};
      if (is_pointer(product)) steps.push_back(plan::when(product.handle.variable + " != NULL", {release}));
      if (!is_pointer(product) && document_.released_on_failure) steps.push_back(release);
    }
    steps.push_back(hole(plan::kElse));
    return steps;
  }

  std::string condition(const std::string& result) const {
    std::string text = replace_all(document_.success, "$", result);
    const flow::Slot* filled = label_.first(Part::kObjectInit);
    if (text.empty() || filled == nullptr || label_.inputs().empty() || label_.result.makes_object() ||
        label_.subject()->object == filled->object)
      return text;
    // A reader that has reached its end may report success and hand back nothing.
    return fmt::format("{0} && !fuzz_is_blank({1}, sizeof *{1})",
                       has_text(text, "||") ? "(" + text + ")" : text,
                       supply_.arguments[label_.position(filled)]);
  }

  Steps call() {
    Step made = line(expression() + ";", {.takes = variables(Ownership::kConsumed)});
    for (const Given& given : supply_.given) made.effects.uses.push_back(given.handle.variable);
    Step test = {.kind = plan::Kind::kIf, .effects = {.takes = variables(Ownership::kConsumedOnSuccess)}};
    test.body = success_steps(test);

    const bool counts = cast_.takes_input(label_) && !supply_.output.empty() && supply_.written.empty() &&
                        cast_.api.shape(cast_.function(label_).result).is(facts::Shape::kInteger);
    const bool has_product = label_.result.part != Part::kUnknown;
    const std::string result = has_product ? supply_.products[0].handle.variable : "result";
    if (!supply_.written.empty() || counts) snippet_.produced = produced(counts ? result : supply_.written);
    const bool named = has_product || (counts && is_undone(cast_, label_)) ||
                       std::ranges::count(document_.success, '$') > 1 ||
                       (!made.effects.takes.empty() && !document_.success.empty());
    if (named) made.call = expression();
    if (named) made.code = fmt::format("{} = {}", result_declaration(result), made.code);

    if (document_.success.empty()) {
      made.effects.makes = test.effects.makes;
      made.effects.borrows = test.effects.borrows;
      test.body.insert(test.body.begin(), made);
      return test.body;
    }
    test.code = condition(named ? result : expression());
    test.otherwise = failure_steps();
    test.accepts = label_.name == cast_.draft.triplet.isf;
    if (named) return {made, test};
    test.call = expression();
    test.effects.uses = made.effects.uses;
    return {test};
  }

  std::string produced(const std::string& length) const {
    const std::string room = fmt::format("(FuzzBytes){{{}, {}}}", supply_.output, supply_.capacity);
    return length == supply_.capacity ? room : fmt::format("fuzz_front({}, {})", room, length);
  }

  std::string result_declaration(const std::string& name) const {
    const facts::Type& type = cast_.function(label_).result;
    if (!label_.result.makes_object() || cast_.api.shape(type).constant) return type.declare(name);
    return cast_.declare(label_.result.object, name);
  }

  void feed() {
    const bool whole = cast_.workshop.steering.find(stages::Change::kWholeInput, label_.name) != nullptr;
    const bool partial = !supply_.taken.empty();
    snippet_.setup.push_back(
        line(fmt::format("size_t chunk_size = {};", whole ? "input.size" : "fuzz_chunk_size(input)")));
    snippet_.setup.push_back(
        line(partial ? "FuzzBytes rest = {fuzz_copy(input), input.size};" : "FuzzBytes rest = input;"));
    const std::string stuck = fmt::format("{} == 0{}", supply_.taken,
                                          supply_.written.empty() ? "" : " && " + supply_.written + " == 0");
    Steps round = {line("FuzzBytes chunk = fuzz_front(rest, chunk_size);")};
    append(round, snippet_.steps);
    plan::fill(round, plan::kElse, {line("break;")});
    append(round,
           {line(fmt::format("rest = fuzz_after(rest, {});", partial ? supply_.taken : "chunk.size")),
            line(fmt::format("if ({}) break;", partial ? stuck : "rest.size == 0")), hole(plan::kBetween)});
    snippet_.steps = {plan::loop("for (int round = 0; round < FUZZ_ROUNDS; round++)", round)};
  }

  const Cast& cast_;
  const stages::Document& document_;
  const flow::Label& label_;
  const Supply supply_;
  const bool chunked_;
  Strings around_;
  plan::Snippet snippet_;
};

/// Each snippet as a function of its own, so that the unit can be compiled alone.
std::string unit_code(const Cast& cast, const std::vector<plan::Snippet>& snippets) {
  plan::Plan unit = {.routines = {{.name = "unit", .head = "void unit(void)"}}};
  if (const flow::Slot* context = cast.isf().subject()) {
    const std::string name = shared_name(cast, context->object);
    unit.statics.push_back({name, cast.declare(context->object, name)});
  }
  for (const plan::Snippet& snippet : snippets) {
    Strings parameters = {"FuzzBytes input"};
    for (const plan::Handle& given : snippet.given)
      parameters.push_back(cast.declare(given.object, given.variable));
    for (const plan::Routine& routine : snippet.routines) {
      if (std::ranges::count(unit.routines, routine.name, &plan::Routine::name) == 0)
        unit.routines.push_back(routine);
    }
    const std::string name = "try_" + snippet.function;
    unit.routines.push_back({.name = name,
                             .head = fmt::format("void {}({})", name, join(parameters, ", ")),
                             .body = snippet.whole()});
    unit.routines[0].body.push_back(line("(void)" + name + ";"));
  }
  return plan::text_of(plan::print(plan::tidied(unit)));
}

}  // namespace

void write_units(const stages::Workshop& workshop, stages::Draft& draft) {
  const Cast cast(workshop, draft);
  std::vector<stages::Unit> units = stages::units_of(draft);
  for (stages::Unit& unit : units) {
    for (const std::string& name : unit.functions) {
      const stages::Document& document = *draft.document(name);
      if (document.label.releases) continue;
      try {
        unit.snippets.push_back(CallWriter(cast, document).write());
      } catch (const Error& obstacle) {
        draft.left_out.push_back(fmt::format("{}: {}", name, obstacle.what()));
      }
    }
    unit.code = unit_code(cast, unit.snippets);
  }
  // A destructor is written into the snippets of what it releases.
  std::erase_if(units, [](const stages::Unit& unit) { return unit.snippets.empty(); });
  draft.units = std::move(units);
}

}  // namespace lorimer::rules
