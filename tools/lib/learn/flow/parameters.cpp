#include "learn/flow/parameters.h"

#include "learn/flow/lengths.h"
#include "learn/flow/names.h"
#include "learn/flow/room.h"

namespace lorimer::flow {
namespace {

using facts::Parameter;
using facts::Shape;
using facts::Use;

constexpr std::string_view kLabelWords =
    "name key label mode tag id encoding prefix suffix version field attr attribute schema charset sep "
    "ver passphrase password access pathname opts filename file path option opt options errmsg message msg "
    "lang locale codec";
constexpr std::string_view kSideWords = "dict dictionary key iv salt nonce password passphrase prefix aad";
constexpr std::string_view kFilingVerbs =
    "add append insert get find lookup del remove bind result push set has initialize";
constexpr std::string_view kInputWords = "input src source buf buffer memory mem data";

struct Verdict {
  Part part;
  std::string why;
  std::string room;
};

class ParameterReader {
 public:
  ParameterReader(const Api& api, const facts::Function& function, Label& label)
      : api_(api),
        function_(function),
        label_(label),
        lengths_(pair_lengths(api, function)),
        item_count_(item_count(api, function, lengths_)) {}

  void read() {
    const Wrapper* wrapper = api_.examples.wrapper_of(function_.name);
    if (wrapper != nullptr) label_.macro = wrapper->macro->name;
    for (size_t i = 0; i < function_.parameters.size(); ++i) {
      const std::string& name = function_.parameters[i].name;
      label_.parameters.push_back({.name = name.empty() ? fmt::format("argument{}", i + 1) : name});
    }
    for (size_t i = 0; i < function_.parameters.size(); ++i) {
      const bool supplied = wrapper != nullptr && !wrapper->parameter_at(i);
      record(i, supplied ? Verdict{Part::kFromMacro, "is supplied by the macro " + label_.macro} : judge(i));
    }
    keep_one_way_in();
    mark_sides();
  }

 private:
  const Parameter& parameter(size_t i) const { return function_.parameters[i]; }
  Shape shape(size_t i) const { return api_.shape(parameter(i).type); }

  bool has_length(size_t i) const {
    return std::ranges::any_of(lengths_, [i](const auto& pair) { return pair.second == i; });
  }

  /// Whether its length stands beside it, or is named after it.
  bool has_evident_length(size_t i) const {
    return std::ranges::any_of(lengths_, [&](const auto& pair) {
      const auto [length, buffer] = pair;
      return buffer == i && (length == i + 1 || length + 1 == i ||
                             has_text(lower(parameter(length).name), lower(parameter(i).name)));
    });
  }

  /// Whether it may point into a buffer beside it: they have one type, and the code compares both addresses.
  bool is_cursor(size_t i) const {
    return parameter(i).is(Use::kCompared) && !callers_pass(i, "\"") &&
           std::ranges::any_of(lengths_, [&](const auto& pair) {
             const auto [length, buffer] = pair;
             return (buffer == i + 1 || length + 1 == i) && parameter(buffer).is(Use::kCompared) &&
                    parameter(buffer).type.declare() == parameter(i).type.declare();
           });
  }

  /// Where a count governs the arrays, a harness gives each of them one item.
  bool is_many(size_t i) const { return parameter(i).is(Use::kIndexed) && !item_count_; }

  /// Whether another version of the function, with a number behind its name, only reads this parameter.
  bool is_constant_in_sibling(size_t i) const {
    const std::string stem = function_.name.substr(0, function_.name.find_last_not_of("0123456789") + 1);
    return std::ranges::any_of(split("2 3 4"), [&](const std::string& version) {
      const facts::Function* sibling = api_.facts.find(stem + version);
      return sibling != nullptr && std::ranges::any_of(sibling->parameters, [&](const Parameter& other) {
               return other.name == parameter(i).name && api_.shape(other.type).constant;
             });
    });
  }

  bool takes_object() const {
    return std::ranges::any_of(function_.parameters, [&](const Parameter& other) {
      const Shape shape = api_.shape(other.type);
      return shape.is_object() && shape.pointers < 2 && api_.objects.of(shape).sort != Sort::kPlain;
    });
  }

  /// No other parameter is text or a callback.
  bool is_only_source(size_t i) const {
    for (size_t other = 0; other < function_.parameters.size(); ++other) {
      if (other != i && (shape(other).is(Shape::kByte, 1) || shape(other).base == Shape::kFunction))
        return false;
    }
    return true;
  }

  /// "From" speaks of a source only where no object could be meant by it.
  bool says_it_parses() const {
    Strings words = words_of(function_.name);
    if (takes_object()) std::erase(words, "from");
    return mentions(join(words, "_"), kParsing);
  }

  bool saves() const {
    return has_word(function_.name, "to save write dump export") && !mentions(function_.name, kParsing);
  }

  bool has_number() const {
    return std::ranges::any_of(function_.parameters, [&](const Parameter& other) {
      return api_.shape(other.type).is(Shape::kInteger) && !mentions(other.name, "flag level mode option");
    });
  }

  bool beside_callback(size_t i) const {
    return (i > 0 && shape(i - 1).base == Shape::kFunction) ||
           (i + 1 < function_.parameters.size() && shape(i + 1).base == Shape::kFunction);
  }

  bool follows_header(size_t i) const {
    return i > 0 && label_.parameters[i - 1].part == Part::kOptions && shape(i - 1).pointers == 1 &&
           !length_fields(api_, parameter(i - 1).type).empty();
  }

  bool callers_pass(size_t i, std::string_view start) const {
    return std::ranges::any_of(api_.examples.arguments(function_.name, i),
                               [&](const std::string& text) { return text.starts_with(start); });
  }

  /// A body that branches on the bytes in many places, or in none, settles whether they are input.
  bool is_open(size_t i, Part part) const {
    if (shape(i).is_object()) return false;
    const int examined = parameter(i).examined;
    if (part == Part::kText || part == Part::kBytes) return examined < kExaminedLikeAParser;
    return (part == Part::kName || part == Part::kSideBytes) && examined > 1 &&
           !has_word(parameter(i).name, kLabelWords);
  }

  Verdict after_vote(size_t i, const Verdict& unaided) const {
    const auto vote = std::ranges::find(label_.votes, label_.parameters[i].name, &Vote::parameter);
    if (vote == label_.votes.end() || vote->majority() == Answer::kNone) return unaided;
    if (vote->majority() == Answer::kInput)
      return {has_length(i) ? Part::kBytes : Part::kText, "is input, by the model's vote"};
    return {has_length(i) ? Part::kSideBytes : Part::kName, "is not input, by the model's vote"};
  }

  void record(size_t i, Verdict verdict) {
    Slot& slot = label_.parameters[i];
    const bool optional = parameter(i).is(Use::kTested) && callers_pass(i, "NULL") && !has_length(i);
    if (verdict.part == Part::kUnknown && optional) verdict = {Part::kNull, "may be NULL, as callers show"};
    slot.open = is_open(i, verdict.part);
    if (slot.open) verdict = after_vote(i, verdict);
    slot.part = verdict.part;
    slot.room = verdict.room;
    if (slot.part == Part::kObject || slot.makes_object()) slot.object = api_.objects.of(shape(i)).name;
    if (verdict.why.empty()) return;
    const std::string sentence = fmt::format("`{}` {}", slot.name, verdict.why);
    label_.evidence.push_back(sentence);
    if (slot.part == Part::kUnknown && label_.rejected.empty()) label_.rejected = sentence;
  }

  Verdict judge(size_t i) {
    const Shape type = shape(i);
    if (const auto pair = lengths_.find(i); pair != lengths_.end()) {
      label_.parameters[i].partner = label_.parameters[pair->second].name;
      const Part part = type.is_bytes()      ? Part::kEnd
                        : type.pointers == 0 ? Part::kLength
                                             : Part::kLengthInOut;
      return {part, fmt::format("gives the extent of `{}`", label_.parameters[i].partner)};
    }
    if (i == item_count_) return {Part::kItemCount, "counts the items of its arrays"};
    if (function_.name == "main") return {type.pointers == 0 ? Part::kSetting : Part::kCommandLine};
    if (type.base == Shape::kFunction) return callback(i, *type.signature);
    if (type.is(Shape::kFile, 1)) return file(i);
    if (const std::string room = has_length(i) ? "" : picture_room(api_, function_, i); !room.empty()) {
      const bool written = !type.constant && !mentions(parameter(i).name, "src");
      return {written ? Part::kOutput : Part::kBytes, "holds a picture of the given width and height", room};
    }
    if (type.is_bytes()) return bytes(i);
    if (type.is_object() && is_slice(api_, type) && (type.constant || type.pointers == 0)) {
      const bool is_input = says_it_parses() || api_.shape(function_.result).is_object();
      return {is_input ? Part::kBytes : Part::kSideBytes, "holds bytes and their number"};
    }
    if (type.is_object()) return object(i);
    if (type.base == Shape::kUnknown || type.base == Shape::kFile) {
      return {Part::kUnknown,
              fmt::format("has the type {}, of which nothing is known", parameter(i).type.declare())};
    }
    return type.pointers == 0 ? number(i) : pointer(i);
  }

  Verdict callback(size_t i, const facts::Type& signature) const {
    if (has_word(function_.name, "get")) return {Part::kUnknown, "is where it hands a callback back"};
    const std::string names = parameter(i).name + "_" + parameter(i).type.base;
    if (mentions(names, "alloc free destr destroy") || api_.shape(signature.result()).pointers > 0 ||
        api_.shape(signature.result()).is_object()) {
      if (parameter(i).is(Use::kTested) || callers_pass(i, "0"))
        return {Part::kNull, "manages memory, and is optional"};
      return {Part::kUnknown, "is a callback that must manage memory"};
    }
    if (mentions(names, "seek skip tell"))
      return {Part::kUnknown, "is a callback whose contract is not known"};
    const auto takes = [&](auto wanted) {
      return std::ranges::any_of(signature.parameters,
                                 [&](const facts::Variable& one) { return wanted(api_.shape(one.type)); });
    };
    const bool fills = takes([](const Shape& one) { return one.is_bytes() && !one.constant; }) &&
                       takes([](const Shape& one) { return one.is(Shape::kInteger); }) &&
                       !takes([](const Shape& one) { return one.is_bytes() && one.constant; });
    const bool reads =
        mentions(names, "read input fill recv") ||
        (mentions(function_.name, kParsing) && !mentions(names, "write error warn") && is_only_source(i));
    if (fills && reads && !has_word(parameter(i).name, "out output"))
      return {Part::kReader, "is called to fill a buffer with input"};
    return {Part::kCallback};
  }

  Verdict file(size_t i) const {
    const Parameter& stream = parameter(i);
    const bool says_output =
        mentions(stream.name + "_" + function_.name, "out output write dump print save log");
    if (stream.is(Use::kStreamRead) && !(says_output && stream.is(Use::kStreamWritten))) {
      return {Part::kFile, "is a file that it reads"};
    }
    if (stream.is(Use::kStreamWritten) || says_output) return {Part::kSink, "is a file that it writes"};
    return {Part::kFile, "is a file that it keeps, and never writes"};
  }

  Verdict bytes(size_t i) {
    const Parameter& data = parameter(i);
    const Shape type = shape(i);
    const bool is_void = type.base == Shape::kVoid;
    if (data.is(Use::kFreed) && !type.constant && function_.parameters.size() <= 2)
      return {Part::kUnknown, "is memory that it frees"};
    if (!has_length(i) && !is_void) {
      if (data.is(Use::kCreated) || (data.is(Use::kOpened) && saves()))
        return {Part::kUnknown, "names a file or command that it creates, removes or runs"};
      if (data.is(Use::kOpened) &&
          (mentions(data.name, "file path name fn uri") || has_word(function_.name, "file") ||
           !mentions(function_.name, kParsing))) {
        return {Part::kPath, "names a file that it opens"};
      }
      // The file may be opened later, through a table of functions or under a copy of its name.
      const Shape last = shape(function_.parameters.size() - 1);
      const bool fills_object = last.is(Shape::kStructure, 1) && !last.constant;
      if (words_of(function_.name).back() == "open" && has_word(data.name, "fn fname filename path") &&
          i == 0 && (api_.shape(function_.result).is_object() || fills_object))
        return {Part::kPath, "names a file, by its own name and the function's"};
      if (function_.variadic && i + 1 == function_.parameters.size() && data.is(Use::kFormat)) {
        return {Part::kFormat, "is a printf format, so it never gets input"};
      }
    }
    if (beside_callback(i) && ((is_void && !has_length(i)) || mentions(data.name, "callback user")))
      return {Part::kNull, "is only passed to the callback"};
    const bool says_source = has_length(i) &&
                             (has_word(data.name, "src source inbuf") || is_constant_in_sibling(i)) &&
                             !mentions(data.name, "out dst dest");
    const bool writes =
        !type.constant && !says_source && (data.is(Use::kWritten) || mentions(data.name, "out dst dest"));
    const bool in_place = writes && data.examined > 0 && mentions(function_.name, kParsing) &&
                          !takes_object() && !mentions(data.name, "out dst dest err") &&
                          label_.way_in() == nullptr;
    if (writes && !in_place) return written_bytes(i);
    if (has_length(i)) return counted_bytes(i);
    if (!shape(i).is_signed && follows_header(i)) {
      label_.parameters[i - 1].partner = label_.parameters[i].name;
      return {Part::kSideBytes, "is data whose length the structure before it tells"};
    }
    if (is_cursor(i)) return {Part::kUnknown, "may have to point into the buffer beside it"};
    if (!is_void) return string(i);

    const bool touched = data.is(Use::kRead) || data.is(Use::kWritten) || data.is(Use::kIndexed);
    if (!touched || mentions(data.name, "user opaque cookie")) return {Part::kNull, "is only passed along"};
    return {Part::kUnknown, "is memory of a size and layout that only the caller knows"};
  }

  Verdict written_bytes(size_t i) const {
    const Parameter& data = parameter(i);
    if (has_length(i)) return {Part::kOutput, "is written, up to the capacity given"};
    if (shape(i).base == Shape::kVoid && mentions(data.name, "user opaque cookie arg context ctx"))
      return {Part::kNull, "is only passed along"};
    if (mentions(data.name, "err error errbuf ebuf") && shape(i).is_signed)
      return {Part::kMessageBuffer, "takes an error message"};
    if (const std::string room = queried_room(api_, function_, data.name);
        !room.empty() && (label_.first(Part::kOutput) == nullptr || has_text(lower(room), lower(data.name))))
      return {Part::kOutput, "is written, up to the size that the library tells", room};
    return {Part::kUnknown, "is written, and nothing tells the function how much room there is"};
  }

  Verdict counted_bytes(size_t i) const {
    const Parameter& data = parameter(i);
    const bool files_it = mentions(function_.name, kFilingVerbs) && !has_word(function_.name, kInputWords);
    if (has_word(data.name, kLabelWords) && shape(i).is_signed && takes_object()) {
      if (has_evident_length(i)) return {Part::kName, "is a name, with its length"};
      return {Part::kUnknown, "is a name, and the length that stands apart from it may be another buffer's"};
    }
    if (mentions(data.name, kSideWords) ||
        (takes_object() && files_it && !mentions(function_.name, kParsing))) {
      return {Part::kSideBytes, "is data beside the input, with its length"};
    }
    return {Part::kBytes,
            fmt::format("is read as bytes, up to the length given; {} places branch on them", data.examined)};
  }

  Verdict string(size_t i) const {
    const Parameter& text = parameter(i);
    const bool sized_elsewhere = std::ranges::any_of(function_.parameters, [](const Parameter& other) {
      return has_word(other.name, "width height stride pitch");
    });
    const bool terminated =
        callers_pass(i, "\"") || (text.is(Use::kScannedForZero) && !sized_elsewhere) ||
        (shape(i).is_signed &&
         (!text.is(Use::kIndexed) || (shape(i).constant && !text.type.array && !has_number())));
    if (!terminated)
      return {Part::kUnknown,
              "is read without a length or a terminator, so the function cannot know where its input ends"};
    const bool parses = (says_it_parses() || has_word(text.name, "source script")) &&
                        !has_word(function_.name, "set add append support create");
    if (has_word(text.name, "cmd command") && has_word(function_.name, "program"))
      return {Part::kUnknown, "names a program to run"};
    if (!has_word(text.name, kLabelWords) &&
        (parses || (text.examined >= kExaminedLikeAParser && !takes_object() &&
                    !mentions(function_.name, "create new")))) {
      return {Part::kText,
              fmt::format("is text that ends with a zero; {} places branch on it", text.examined)};
    }
    if (text.is(Use::kWritten) && !shape(i).constant) return {Part::kUnknown, "is text that it changes"};
    return {Part::kName, "is a name or other short text"};
  }

  Verdict object(size_t i) const {
    const Parameter& given = parameter(i);
    const Shape type = shape(i);
    const Object& object = api_.objects.of(type);
    if (type.pointers > 2) return {Part::kUnknown, "is an array of objects"};
    if (type.pointers == 2) {
      if (given.pointee_uses.contains(Use::kFreed) && mentions(function_.name, kReleasing))
        return {Part::kObject};
      if (item_count_ && !given.is(Use::kWritten)) return {Part::kObject};
      if (is_many(i) || !given.is(Use::kWritten)) return {Part::kUnknown, "is an array of objects"};
      return {Part::kObjectOut, fmt::format("is given a {}", object.name)};
    }
    if (api_.shape(function_.result).name == type.name && says_it_parses() && callers_pass(i, "NULL"))
      return {Part::kNull, "is a parent for what it parses, and callers do without"};
    if (object.sort == Sort::kState && i > 0 && has_word(given.name, "err error") && given.is(Use::kTested) &&
        !type.constant)
      return {Part::kNull, "takes the details of an error, and is optional"};
    if (object.sort == Sort::kState && initializes(i, object))
      return {Part::kObjectInit, "is set up here, in the caller's memory"};
    if (object.sort != Sort::kPlain) return {Part::kObject};
    if (has_length(i))
      return {type.constant || !given.is(Use::kWritten) ? Part::kArray : Part::kOutput, "is an array"};
    if (type.pointers == 1 && has_word(given.name, "start begin end"))
      return {Part::kNull, "bounds a list, which may be empty"};
    if (is_many(i) && !given.is(Use::kCopied)) return {Part::kUnknown, "is an array of unknown length"};
    if (given.is(Use::kFreed)) return {Part::kUnknown, "is memory that it frees"};
    if (!object.has_callbacks) return {Part::kOptions, "is a plain structure"};
    if (only_listens(type) && !given.is(Use::kWritten))
      return {Part::kOptions, "is a table of callbacks that are only told of events"};
    if (given.is(Use::kTested)) return {Part::kNull, "holds callbacks, and is optional"};
    return {Part::kUnknown, "is a table of callbacks whose contracts are not known"};
  }

  bool only_listens(const Shape& table) const {
    return std::ranges::all_of(api_.facts.types.structures.at(table.name), [&](const facts::Variable& field) {
      const Shape shape = api_.shape(field.type);
      if (shape.base != Shape::kFunction) return true;
      const Shape answer = api_.shape(shape.signature->result());
      return (answer.is(Shape::kVoid) || answer.is_number()) &&
             !mentions(field.name,
                       "alloc free destroy read write seek skip tell open close get put compare hash");
    });
  }

  bool initializes(size_t i, const Object& object) const {
    const Parameter& given = parameter(i);
    if (shape(i).constant || shape(i).pointers == 0 || !given.is(Use::kWritten)) return false;
    const auto earlier = label_.inputs();
    const bool leads = earlier.empty() && label_.first(Part::kObjectInit) == nullptr;
    if (!leads) {
      const Slot& other = earlier.empty() ? *label_.first(Part::kObjectInit) : *earlier[0];
      const bool kept = given.is(Use::kStored) || given.is(Use::kCopied);
      return other.object != object.name &&
             (!kept || has_word(function_.name, "load parse read scan next")) &&
             !mentions(function_.name, "set write emit dump add free");
    }
    if (mentions(function_.name, "deinit uninit reinit")) return false;
    if (object.has_plain_initializer && has_word(function_.name, "open") && function_.parameters.size() == 1)
      return false;
    if (mentions(function_.name, kCreating) || mentions(function_.name, "copy clone")) return true;
    return !object.has_initializer && has_word(function_.name, "from parse load begin compile") &&
           function_.parameters.size() > 1;
  }

  Verdict number(size_t i) const {
    const Parameter& value = parameter(i);
    if (function_.variadic && i + 1 == function_.parameters.size() && has_word(function_.name, "get") &&
        !api_.examples.selectors(function_.name).empty())
      return {Part::kSelector, "selects what it writes through its further arguments, as callers show"};
    if (has_word(value.name, "stride pitch") && value.bounds.contains(0)) return {Part::kStride};
    if (has_word(value.name, "fd fildes descriptor filehandle handle") ||
        (value.is(Use::kStreamRead) && value.is(Use::kClosed))) {
      if (value.is(Use::kStreamRead) && !saves()) return {Part::kDescriptor, "is a descriptor that it reads"};
      if (has_word(value.name, "fd fildes descriptor"))
        return {Part::kUnknown, "is a descriptor that it does not read"};
    }
    if (function_.name.ends_with("fd") && has_word(value.name, "in input") &&
        mentions(function_.name, kParsing))
      return {Part::kDescriptor, "is a descriptor that it reads"};
    const bool writes_to_it = value.is(Use::kStreamWritten) ||
                              (function_.name.ends_with("fd") && mentions(value.name, "out output"));
    if (writes_to_it && !value.is(Use::kStreamRead) && mentions(value.name, "out output fd file"))
      return {Part::kUnknown, "is a descriptor that it writes"};
    if (has_word(value.name, "final last eof terminate") && label_.way_in() != nullptr)
      return {Part::kLastChunk, "marks the last chunk"};
    const bool measures =
        mentions(value.name, "len size") && value.is(Use::kOffset) && !value.is(Use::kAllocationSize);
    if (measures && !mentions(function_.name, "set"))
      return {Part::kUnknown, "is the length of a buffer that was handed over earlier"};
    return {Part::kSetting};
  }

  Verdict pointer(size_t i) const {
    const Parameter& given = parameter(i);
    const Shape type = shape(i);
    if (type.pointers == 1) {
      if (has_length(i))
        return {type.constant || !given.is(Use::kWritten) ? Part::kArray : Part::kOutput, "is an array"};
      if (is_many(i) || given.type.array) return {Part::kUnknown, "is an array of unknown length"};
      return {Part::kNumberOut};
    }
    if (const std::string room = item_count_ ? row_room(api_, function_, i) : ""; !room.empty())
      return {Part::kRows, "points to rows that it writes, as wide as the object says", room};
    const bool moves =
        given.is(Use::kRead) && given.pointee_uses.contains(Use::kRead) && !given.output.allocated;
    if (type.pointers == 2 && given.is(Use::kWritten) && !is_many(i) && !moves)
      return {Part::kBytesOut, "is given a pointer"};
    return {Part::kUnknown, "points to pointers that the caller must prepare"};
  }

  /// A stride that the function does not work out itself is that of four channels, as the room allows.
  void mark_sides() {
    const auto sides = picture_sides(api_, function_);
    if (!sides || std::ranges::all_of(label_.parameters, &std::string::empty, &Slot::room)) return;
    label_.parameters[sides->first].part = label_.parameters[sides->second].part = Part::kSide;
    for (size_t i = 0; i < label_.parameters.size(); ++i) {
      if (has_word(parameter(i).name, "stride pitch") && label_.parameters[i].part == Part::kSetting)
        record(i, {Part::kStride, "spaces rows, and has no default", fmt::format("4 * ${}", sides->first)});
    }
  }

  // Of several candidates, the one most like content takes the input.
  void keep_one_way_in() {
    const auto merit = [&](size_t i) {
      const Part part = label_.parameters[i].part;
      return std::tuple(is_way_in(part), part != Part::kPath, part != Part::kText, parameter(i).examined);
    };
    size_t best = 0;
    for (size_t i = 1; i < label_.parameters.size(); ++i) best = merit(i) > merit(best) ? i : best;
    for (size_t i = 0; i < label_.parameters.size(); ++i) {
      const Part part = label_.parameters[i].part;
      if (i == best || !is_way_in(part)) continue;
      if (part == Part::kBytes || part == Part::kText || part == Part::kPath) {
        label_.parameters[i].part = part == Part::kBytes ? Part::kSideBytes : Part::kName;
      } else {
        record(i, {Part::kUnknown, "is a second source of input"});
      }
    }
  }

  const Api& api_;
  const facts::Function& function_;
  Label& label_;
  const std::map<size_t, size_t> lengths_;
  const std::optional<size_t> item_count_;
};

}  // namespace

void read_parameters(const Api& api, const facts::Function& function, Label& label) {
  ParameterReader(api, function, label).read();
  const Shape result = api.shape(function.result);
  if (result.is_object() && result.pointers < 2 && api.objects.of(result).sort != Sort::kPlain) {
    label.result = {.part = Part::kObjectOut, .object = api.objects.of(result).name};
  } else if (result.pointers > 0 && result.base != Shape::kFunction && result.base != Shape::kFile) {
    label.result.part = Part::kBytesOut;
  }
}

}  // namespace lorimer::flow
