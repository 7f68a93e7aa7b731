#include "learn/contracts/buffers.h"

#include "learn/contracts/allotments.h"
#include "learn/contracts/lexicon.h"

namespace lorimer::contracts {
namespace {

using facts::Use;
using program::apply;
using program::call;
using program::number;
using program::variable;
using Base = facts::Shape;

constexpr size_t kMostLengths = 3;
constexpr long kMostPadding = 128;
constexpr long kWidestItem = 256;
/// For a message or a small table, whose size nothing tells.
constexpr long kAmpleRoom = 4096;
/// As a limit on memory, it is still within a fuzzer's.
constexpr long kHighLimit = 1 << 27;

bool is_integer(const Place& place) {
  return (place.shape.is(Base::kInteger) || place.shape.is(Base::kByte)) && place.type.base != "bool";
}

bool is_text(const Api& api, const Place& place) {
  const bool traced =
      std::ranges::any_of(place.traced, [](const auto& value) { return !value.text.empty(); });
  const bool spelt = std::ranges::any_of(place.written, [](const auto& text) { return text.ends_with('"'); });
  if (!place.shape.is(Base::kByte, 1)) return spelt || api.facts.types.pointee(place.type).base == "wchar_t";
  return traced || spelt || place.is(Use::kScannedForZero) || (place.shape.is_signed && place.shape.constant);
}

long number_in(const traces::Value& value) {
  const traces::Value* held = part_of(value.before, "*");
  return held != nullptr ? held->number : value.number;
}

/// From -1, if recorded lengths pass the buffer's end or deny its text, to 1, if they all meet it.
double agreement(const Place& buffer, const Place& length, long item) {
  double sum = 0;
  int count = 0;
  for (size_t i = 0; i < std::min(buffer.traced.size(), length.traced.size()); ++i) {
    const long extent = buffer.traced[i].extent;
    const long told = number_in(length.traced[i]) * item;
    if (extent == 0) continue;
    const bool meets = told > 0 && (extent - told <= item || told == std::ssize(buffer.traced[i].text));
    const bool misses = told > extent || (told == 0 && !buffer.traced[i].text.empty());
    sum += misses ? -1 : meets ? 1 : told > 3 * item ? 0.4 : -0.2;
    ++count;
  }
  return count == 0 ? 0 : sum / count;
}

/// The siblings that may tell the buffer's length, the likeliest first, each with a score.
std::vector<std::pair<double, const Place*>> lengths_for(const Api& api, const Places& siblings,
                                                         size_t index) {
  const Place& buffer = siblings[index];
  const auto is_array = [](const Place& one) {
    return one.shape.is_bytes() || (is_buffer(one) && one.is(Use::kIndexed));
  };
  // In (source, target, source_size, target_size), the n-th length is the n-th buffer's.
  const auto run_start = std::find_if_not(siblings.rend() - index - 1, siblings.rend(), is_array).base();
  const auto run_end = std::find_if_not(siblings.begin() + index + 1, siblings.end(), is_array);
  long paired = std::max<long>(run_end - run_start, 1) + index;
  // In (data, &position, size), the number that is passed by its address is a cursor.
  if (paired + 1 < std::ssize(siblings) && siblings[paired].shape.is(Base::kInteger, 1) &&
      !says(siblings[paired].name, "length") && is_integer(siblings[paired + 1]) &&
      says(siblings[paired + 1].name, "length"))
    ++paired;
  // In (name, value, size), the one length is the last buffer's.
  const long lengths = std::find_if_not(run_end, siblings.end(), is_integer) - run_end;
  const bool is_label = lengths < run_end - run_start && siblings.begin() + index + 1 < run_end &&
                        buffer.shape.constant && is_text(api, buffer);
  std::vector<std::pair<double, const Place*>> found;
  for (const Place& other : siblings) {
    const long position = &other - siblings.data();
    const bool in_out = other.shape.is(Base::kInteger, 1) && !other.is(Use::kIndexed) && other.is(Use::kRead);
    if (&other == &buffer || !(is_integer(other) || in_out) || !other.masked_with.empty()) continue;
    double score = 4 * agreement(buffer, other, item_size(api, buffer.type));
    score += position == paired ? 2 : std::labs(position - static_cast<long>(index)) == 1 ? 1.2 : 0;
    score += other.is(Use::kOffset) || other.is(Use::kCompared) || in_out ? 0.7 : 0;
    score += has_text(other.type.base, "size_t") ? 1 : 0;
    score += says(other.name, "length") ? 1 + 0.5 * std::min(likeness(other.name, buffer.name), 1) : 0;
    score -= other.equal_to.size() > 1 || says(other.name, "side") || says(other.name, "stride") ? 2.5 : 0;
    const bool is_always_zero =
        !other.written.empty() && std::ranges::count(other.written, "0") == std::ssize(other.written);
    score -= is_always_zero && !buffer.is_ever_null() ? 3 : 0;
    // In (data, size, name), it is the buffer's before it.
    const bool is_taken = position > 0 && position + 1 == static_cast<long>(index) &&
                          siblings[position - 1].shape.is_bytes() && siblings[position - 1].shape.constant &&
                          buffer.shape.constant && is_text(api, buffer);
    found.emplace_back(is_label || is_taken ? score - 3.5 : score, &other);
  }
  std::ranges::stable_sort(found, std::greater(), [](const auto& entry) { return entry.first; });
  found.resize(std::min(found.size(), kMostLengths));
  return found;
}

/// In (size, source, target, capacity), clients often make both buffers as large. The number that follows the
/// target is still its own.
std::vector<std::pair<double, const Place*>> capacities_for(const Api& api, const Places& siblings,
                                                            size_t index) {
  auto found = lengths_for(api, siblings, index);
  if (index < 2 || found.size() < 2 || !is_buffer(siblings[index - 1])) return found;
  if (found[0].second == &siblings[index - 2] && found[1].second == &siblings[index] + 1 &&
      found[1].first >= 2)
    std::swap(found[0], found[1]);
  return found;
}

Hypothesis counted(Shape shape, const Place& buffer, const Place& length, double score) {
  return {.shape = shape,
          .source = buffer.traced.empty() ? Source::kFlow : Source::kTrace,
          .evidence = fmt::format("is {}, as far as `{}` says", shape == Shape::kInput ? "read" : "written",
                                  length.name),
          .length = length.name,
          .sure = score >= 2};
}

/// Readable bytes that a public constant demands after the end: every client allocates them, or the comment
/// names them. Nothing else excuses a read past the length.
long padding_for(const Api& api, const Place& buffer, const Place& length) {
  std::set<long> slack;
  for (size_t i = 0; i < std::min(buffer.traced.size(), length.traced.size()); ++i) {
    const traces::Value& value = buffer.traced[i];
    slack.insert(value.kind == traces::Kind::kClientHeap ? value.extent - length.traced[i].number : 0);
  }
  const facts::Function* owner = api.find(buffer.owner);
  const Strings named = owner == nullptr ? Strings() : facts::identifiers_in(owner->doc);
  for (const auto& [name, value] : api.facts.constants) {
    if (value.value_or(0) < 2 || *value > kMostPadding) continue;
    if (slack == std::set{*value} || (contains(named, name) && says(name, "padding"))) return *value;
  }
  return 0;
}

/// A buffer whose size is the product of two siblings.
Hypotheses pictures_for(const Api& api, const Places& siblings, size_t index, Shape shape) {
  std::vector<const Place*> sides;
  for (const Place& other : siblings) {
    if (is_integer(other) && other.masked_with.empty()) sides.push_back(&other);
  }
  std::ranges::stable_sort(sides, std::greater(), [](const Place* side) { return says(side->name, "side"); });
  if (sides.size() < 2) return {};
  Hypothesis picture = {
      .shape = shape,
      .source = says(sides[1]->name, "side") ? Source::kName : Source::kGuess,
      .evidence = fmt::format("holds `{}` by `{}` items", sides[0]->name, sides[1]->name),
      .value = call("fuzz_picture_size", {variable("$" + sides[0]->name), variable("$" + sides[1]->name),
                                          number(item_size(api, siblings[index].type))})};
  const std::vector<traces::Value>& traced = siblings[index].traced;
  const auto first_of = [](const Place* side) { return side->traced.empty() ? 0 : side->traced[0].number; };
  for (const Place* side : {sides[0], sides[1]}) {
    const long first = first_of(side);
    const Expression value = one_of(
        {number(first > 0 && first <= 256 ? first : 16), number(1), number(3), number(17), number(40)});
    picture.parts.push_back({.value = value, .name = side->name});
  }
  if (const long area = traced.empty() ? 0 : first_of(sides[0]) * first_of(sides[1]);
      area > 1 && traced[0].extent >= area && traced[0].extent % area == 0 && traced[0].extent / area <= 8)
    picture.source = Source::kTrace;
  const auto stride =
      std::ranges::find_if(siblings, [](const Place& one) { return says(one.name, "stride"); });
  if (stride == siblings.end() || !is_integer(*stride)) return {picture};
  Hypotheses both = {picture, picture};
  both[0].parts.push_back(
      {.value = apply(number(4), "*", variable("$" + sides[0]->name)), .name = stride->name});
  both[1].parts.push_back({.value = number(0), .name = stride->name});
  return both;
}

Hypothesis sized(Shape shape, long bytes, Source source, const std::string& why) {
  return {.shape = shape,
          .source = source,
          .evidence = fmt::format("has {} bytes, {}", bytes, why),
          .value = number(bytes),
          .sure = source != Source::kGuess};
}

/// In (source, target, count), both of void, the number may count items, such as pixels, whose width some
/// earlier call has set. That hypothesis settles both buffers, and comes first if the clients' sources were
/// always that much longer.
void allow_for_wide_items(const Places& siblings, size_t index, Hypotheses& all) {
  const bool is_source = siblings[index].shape.constant;
  const size_t first = is_source ? index : index - 1;
  if (all.empty() || first >= siblings.size() || first + 2 >= siblings.size()) return;
  const Place& source = siblings[first];
  const Place& target = siblings[first + 1];
  const Place& count = siblings[first + 2];
  if (!source.shape.is(Base::kVoid, 1) || !source.shape.constant || !target.shape.is(Base::kVoid, 1) ||
      target.shape.constant || !is_integer(count))
    return;
  const auto wide = [&](const Place& buffer) {
    return Hypothesis{.shape = buffer.shape.constant ? Shape::kInput : Shape::kOutput,
                      .evidence = fmt::format("holds `{}` items of up to {} bytes", count.name, kWidestItem),
                      .value = apply(variable("$" + count.name), "*", number(kWidestItem)),
                      .name = &buffer == &siblings[index] ? "" : buffer.name};
  };
  Hypothesis own = wide(siblings[index]);
  own.parts = {wide(is_source ? target : source),
               {.value = call("fuzz_number", {number(4), number(1), number(8)}), .name = count.name}};
  bool is_seen = !count.traced.empty();
  for (size_t i = 0; i < count.traced.size(); ++i) {
    const long items = count.traced[i].number;
    is_seen &= items > 0 && source.traced[i].extent > items && source.traced[i].extent % items == 0 &&
               source.traced[i].extent / items <= kWidestItem;
  }
  all.insert(all.begin() + (is_seen ? 0 : 1), own);
}

/// The size that clients give it outranks all but a sibling that is plainly the buffer's length.
Hypotheses with_allotment(const Api& api, const Places& siblings, size_t index, Hypotheses all) {
  const bool is_output = all.empty() || all[0].shape == Shape::kChoice ? !is_read(siblings[index])
                                                                       : all[0].shape == Shape::kOutput;
  const Shape shape = is_output ? Shape::kOutput : Shape::kInput;
  const bool is_counted = !all.empty() && all[0].sure && says(all[0].length, "length");
  if (const std::optional<Hypothesis> allotted = allotment_for(api, siblings, index, shape))
    all.insert(all.begin() + (is_counted ? 1 : 0), *allotted);
  return all;
}

Hypotheses files_for(const Api& api, const Place& place) {
  if (place.shape.is(Base::kFile, 1) && (place.is(Use::kStreamRead) || !place.is(Use::kStreamWritten)))
    return {{.shape = Shape::kStream,
             .source = Source::kFlow,
             .evidence = "is a stream",
             .sure = place.is(Use::kStreamRead)}};
  if (place.shape.is(Base::kInteger) && (place.is(Use::kStreamRead) || says(place.name, "descriptor")))
    return {
        {.shape = Shape::kDescriptor, .source = Source::kFlow, .evidence = "is a descriptor", .sure = true}};
  if (!place.shape.is(Base::kByte, 1) || !is_text(api, place)) return {};
  const bool opened = std::ranges::any_of(place.traced, &traces::Value::file);
  // The name of an archive's member is matched letter by letter, and kept nowhere that could open it later.
  const bool is_looked_up = place.is(Use::kIndexed) && place.pointee_uses.contains(Use::kCompared) &&
                            !place.is(Use::kStored) && !place.is(Use::kCopied);
  const Source source = place.is(Use::kOpened)                      ? Source::kFlow
                        : opened                                    ? Source::kTrace
                        : says(place.name, "path") && !is_looked_up ? Source::kName
                                                                    : Source::kGuess;
  return {
      {.shape = Shape::kPath, .source = source, .evidence = "names a file", .sure = source <= Source::kFlow}};
}

/// What a path may be where it does not carry the document: a store in memory, the project's data, a sink.
Hypotheses other_files(const Api& api, const Place& place) {
  Hypotheses all;
  for (const Expression& literal : literals_for(api, place)) {
    if (literal.name.starts_with(':'))
      all.push_back(choice(literal, Source::kClient, "is a store in memory", true));
  }
  for (const std::string& data : place.is(Use::kCreated) ? Strings() : api.project.runtime_data) {
    const Expression name = program::text((Path(data) / "").parent_path().filename());
    all.push_back(
        choice(call("fuzz_data", {name}), Source::kHint, "names the project's run-time data", true));
  }
  all.push_back(choice(program::text("/dev/null"), Source::kFlow, "names a file, which may be empty", true));
  return all;
}

/// A wide number that is read, and stands beside no buffer that it could count.
bool may_be_limit(const Api& api, const Places& siblings, size_t index) {
  const auto is_bytes = [&](size_t other) {
    return other < siblings.size() && siblings[other].shape.is_bytes();
  };
  const Place& place = siblings[index];
  return place.is(Use::kRead) && place.shape.base == Base::kInteger &&
         item_size(api, place.type) == sizeof(int64_t) && !is_bytes(index - 1) && !is_bytes(index + 1);
}

Hypotheses names_for(const Api& api, const Place& place) {
  Expressions values = literals_for(api, place);
  const Expression any =
      item_size(api, place.type) == 1
          ? call("fuzz_text", {variable("fuzz_second")})
          : call("fuzz_items", {variable("fuzz_second"), number(item_size(api, place.type)),
                                number(item_size(api, place.type))});
  if (place.is_ever_null())
    values.insert(place.is_always_null() ? values.begin() : values.end(), program::null());
  const Source source = place.traced.empty() ? Source::kClient : Source::kTrace;
  Hypotheses all;
  if (!values.empty() && place.shape.constant) {
    all = {choice(one_of(values), source, "clients pass these", true)};
    if (values.size() > 1) all.push_back(choice(values[0], source, "clients mostly pass this", true));
    if (says(place.name, "fixed") || values[0].name.size() < 3) return all;
    values.resize(std::min<size_t>(values.size(), 3));
  } else {
    values.clear();
  }
  values.push_back(any);
  all.insert(all.begin(), choice(one_of(values), Source::kFlow, "is text with a terminator", true));
  if (place.shape.constant && item_size(api, place.type) == 1)
    append(all, {choice(program::text("name"), Source::kGuess, "a word"),
                 choice(program::text("r"), Source::kGuess, "a mode")});
  return all;
}

}  // namespace

long item_size(const Api& api, const facts::Type& pointer) {
  return std::max(api.facts.types.size_of(api.facts.types.pointee(pointer)), 1L);
}

bool is_buffer(const Place& place) {
  return place.shape.pointers == 1 &&
         contains(std::array{Base::kVoid, Base::kByte, Base::kInteger, Base::kReal, Base::kEnum},
                  place.shape.base);
}

bool is_read(const Place& place) {
  if (place.shape.constant) return true;
  // Bytes may be parsed in place. Wider items that are written and read back are output.
  const bool filled = place.shape.is_bytes() && std::ranges::any_of(place.traced, [](const auto& value) {
                        return !value.document.empty();
                      });
  return place.is(Use::kRead) &&
         (!place.is(Use::kWritten) || (filled && (place.examined > 0 || place.is(Use::kStored))));
}

Hypotheses inputs_for(const Api& api, const Places& siblings, size_t index) {
  const Place& place = siblings[index];
  Hypotheses all = files_for(api, place);
  const bool array = place.shape.is_bytes() || place.is(Use::kIndexed) || place.shape.constant;
  if (!is_buffer(place) || !array || place.shape.base == Base::kEnum || place.is(Use::kFormat)) return all;
  const long item = item_size(api, place.type);
  if (!place.type.extent.empty())
    return {sized(Shape::kInput, api.facts.types.size_of(place.type), Source::kDeclaration, "as declared")};
  std::vector<std::pair<double, Hypothesis>> ranked;
  for (Hypothesis& file : all) ranked.emplace_back(file.source == Source::kGuess ? -9 : 9, std::move(file));
  for (const auto& [score, length] : lengths_for(api, siblings, index)) {
    Hypothesis exact = counted(Shape::kInput, place, *length, score);
    // In (source, target, size), the number may be the target's alone.
    exact.sure &= length != &place + 2 || !is_buffer(siblings[index + 1]) ||
                  siblings[index + 1].shape.constant ||
                  (index + 3 < siblings.size() && is_integer(siblings[index + 3]));
    // Wider items often come in a fixed number, so the neighbour needs more than its place to count them.
    exact.sure &= item == 1 || score >= 3;
    exact.spare = padding_for(api, place, *length);
    if (exact.spare > 0) exact.evidence += fmt::format(", and {} bytes of padding", exact.spare);
    ranked.emplace_back(score, exact);
    exact.spare = item;
    exact.evidence += ", or to its terminator";
    if (place.is(Use::kScannedForZero)) ranked.emplace_back(score - 0.1, exact);
  }
  if (is_text(api, place)) {
    // Nothing tells how a C++ function uses it, and there a length is mostly named or typed as one.
    ranked.emplace_back(place.is(Use::kScannedForZero) || api.facts.cxx ? 2.3 : 1.5,
                        Hypothesis{.shape = Shape::kInput,
                                   .source = Source::kFlow,
                                   .evidence = "is text with a terminator",
                                   .spare = item,
                                   .sure = true});
  }
  for (const Hypothesis& picture : pictures_for(api, siblings, index, Shape::kInput))
    ranked.emplace_back(picture.source == Source::kGuess ? 0 : 3.5, picture);
  std::ranges::stable_sort(ranked, std::greater(), [](const auto& entry) { return entry.first; });
  all.clear();
  for (auto& [score, hypothesis] : ranked) all.push_back(std::move(hypothesis));
  return all;
}

Hypothesis frame() {
  return sized(Shape::kInput, kAmpleRoom, Source::kGuess, "since nothing tells the length of a frame");
}

Hypotheses outputs_for(const Api& api, const Places& siblings, size_t index) {
  const Place& place = siblings[index];
  if (!place.type.extent.empty())
    return {sized(Shape::kOutput, api.facts.types.size_of(place.type), Source::kDeclaration, "as declared")};
  Hypotheses all;
  Hypotheses unlikely;
  for (const auto& [score, length] : capacities_for(api, siblings, index))
    (score >= 1 ? all : unlikely).push_back(counted(Shape::kOutput, place, *length, score));
  for (const Hypothesis& picture : pictures_for(api, siblings, index, Shape::kOutput)) {
    if (picture.source != Source::kGuess) all.insert(all.begin(), picture);
  }
  // With no value, the size is left to an experiment.
  all.push_back({.shape = Shape::kOutput, .evidence = "is written, and nothing tells how far"});
  append(all, unlikely);
  const auto is_fixed = [](const traces::Value& value) { return value.kind == traces::Kind::kStack; };
  // A client with a fixed array may know its document, whereas one that allocates has worked the size out.
  const bool is_worked_out =
      std::ranges::count(place.traced, traces::Kind::kClientHeap, &traces::Value::kind) > 0;
  if (const auto local = std::ranges::find_if(place.traced, is_fixed);
      local != place.traced.end() && all[0].length.empty())
    all.insert(is_worked_out ? all.end() : all.begin(),
               sized(Shape::kOutput, std::max(local->extent, kAmpleRoom), Source::kTrace,
                     "and clients give it fewer"));
  return all;
}

Hypotheses data_for(const Api& api, const Places& siblings, size_t index) {
  const Place& place = siblings[index];
  if (place.shape.base == Base::kFile)
    return {choice(call("fuzz_sink"), Source::kFlow, "is a stream, which may be empty", true)};
  if (place.is(Use::kFormat)) return {choice(program::text("%s"), Source::kFlow, "is a format", true)};
  const Hypotheses inputs = inputs_for(api, siblings, index);
  if (place.is(Use::kCreated) || (!inputs.empty() && inputs[0].shape == Shape::kPath))
    return other_files(api, place);
  const bool touched = place.is(Use::kRead) || place.is(Use::kWritten) || place.is(Use::kIndexed);
  const auto lengths = lengths_for(api, siblings, index);
  const bool follows_callback = index > 0 && siblings[index - 1].shape.base == Base::kFunction;
  if (place.shape.is(Base::kVoid, 1) && (follows_callback || ((!touched || place.is(Use::kStored)) &&
                                                              (lengths.empty() || lengths[0].first < 3))))
    return with_allotment(api, siblings, index,
                          {choice(call("fuzz_zeroed", {number(256)}), Source::kFlow, "is the caller's own",
                                  !touched || follows_callback)});

  Hypotheses reading;
  for (const Hypothesis& input : inputs) {
    const bool plain_text = input.length.empty() && input.spare > 0;
    if (input.shape == Shape::kInput) append(reading, plain_text ? names_for(api, place) : Hypotheses{input});
  }
  Hypotheses writing = place.shape.constant ? Hypotheses() : outputs_for(api, siblings, index);
  allow_for_wide_items(siblings, index, place.shape.constant ? reading : writing);
  const bool is_one_byte = place.shape.is(Base::kByte, 1) && !place.is(Use::kIndexed) &&
                           !place.is(Use::kRead) && place.is_ever_one_variable();
  if ((!place.shape.is_bytes() || is_one_byte) && place.type.extent.empty()) {
    Place held = {{place.name, api.facts.types.pointee(place.type)}, place.owner};
    held.shape = api.shape(held.type);
    for (const traces::Value& value : place.traced) {
      if (const traces::Value* part = part_of(value.before, "*")) held.traced.push_back(*part);
    }
    const Expressions starts = place.is(Use::kRead) ? clients_numbers(api, held) : Expressions();
    Hypotheses& first = is_read(place) ? reading : writing;
    const bool is_array = place.is(Use::kIndexed) && !place.is_ever_one_variable();
    first.insert(is_array ? first.end() : first.begin(),
                 {.shape = Shape::kSlot,
                  .source = Source::kFlow,
                  .evidence = "points to one number",
                  .value = starts.empty() ? number(0) : one_of(starts),
                  .sure = !place.is(Use::kIndexed)});
    if (!is_array && held.shape.is(Base::kEnum) &&
        (place.pointee_uses.contains(Use::kTested) || place.pointee_uses.contains(Use::kCompared))) {
      Hypothesis any = first[0];
      any.value = numbers_for(api, held)[0].value;
      first.insert(first.begin(), any);
    }
    if (!is_array && starts.empty() && place.is(Use::kStored) && place.is(Use::kWritten))
      first.insert(first.begin(),
                   choice(call("fuzz_zeroed", {number(item_size(api, place.type))}), Source::kFlow,
                          "points to one number, and the library keeps the pointer", true));
    if (!is_array && starts.empty() && may_be_limit(api, siblings, index))
      first.insert(
          first.begin() + 1,
          {.shape = Shape::kSlot, .evidence = "points to a high limit", .value = number(kHighLimit)});
  }
  if (!is_read(place)) return with_allotment(api, siblings, index, writing);
  // Where nothing speaks for a length, memory that the call may write to is more likely its output.
  // So is memory that follows a source.
  const bool follows_source =
      index > 0 && is_buffer(siblings[index - 1]) && siblings[index - 1].shape.constant;
  const bool is_doubtful = place.is(Use::kWritten) && !place.shape.constant &&
                           (follows_source || std::ranges::none_of(reading, &Hypothesis::sure));
  reading.insert(is_doubtful ? reading.begin() : reading.end(), writing.begin(), writing.end());
  return with_allotment(api, siblings, index, reading);
}

}  // namespace lorimer::contracts
