#include "write/rules/supply.h"

#include "learn/flow/lengths.h"
#include "learn/flow/names.h"
#include "learn/flow/walk.h"
#include "write/rules/callbacks.h"
#include "write/rules/guards.h"
#include "write/rules/options.h"

namespace lorimer::rules {
namespace {

using facts::Shape;
using flow::Ownership;
using flow::Part;
using flow::Slot;
using plan::line;

bool chooses(const std::string& expression) {
  return std::ranges::any_of(facts::identifiers_in(expression), [](const std::string& name) {
    return name.starts_with("FUZZ_") || name.starts_with("choose_") ||
           contains(split("fuzz_flag fuzz_number fuzz_real"), name);
  });
}

class Supplier {
 public:
  Supplier(const Cast& cast, const stages::Document& document)
      : cast_(cast),
        document_(document),
        label_(document.label),
        function_(cast.function(label_)),
        plain_(cast.workshop.steering.find(stages::Change::kPlainArguments, label_.name) != nullptr ||
               (cast.loader() != nullptr && contains(cast.draft.triplet.hpf, label_.name))),
        source_(is_chunked(cast, label_) ? "chunk" : "input") {}

  Supply run() {
    const size_t count = label_.parameters.size();
    supply_.arguments.resize(count);
    // Lengths come last, since they speak of what their buffers turned out to be.
    for (size_t i = 0; i < count; ++i) {
      if (slot(i).partner.empty() && slot(i).room.empty()) supply_.arguments[i] = argument(i);
    }
    for (size_t i = 0; i < count; ++i) {
      if (!slot(i).partner.empty()) supply_.arguments[i] = extent(i);
    }
    name_choices();
    for (size_t i = 0; i < count; ++i) {
      if (!slot(i).room.empty()) supply_.arguments[i] = sized_buffer(slot(i));
    }
    if (label_.first(Part::kSelector) != nullptr) add_selected_outputs();
    if (label_.stream && cast_.takes_input(label_)) connect_stream(*label_.stream);
    if (label_.result.part != Part::kUnknown)
      supply_.products.insert(supply_.products.begin(), product(label_.result, function_.result));
    return std::move(supply_);
  }

 private:
  const Slot& slot(size_t i) const { return label_.parameters[i]; }
  const facts::Type& type(size_t i) const { return function_.parameters[i].type; }
  Place place(size_t i) const { return {function_, i, plain_}; }
  std::string local(size_t i) const { return cast_.free_name(slot(i).name); }
  facts::Type pointee(size_t i) const { return cast_.api.facts.types.pointee(type(i)); }

  bool is_measured(size_t i, Part part) const {
    return std::ranges::any_of(label_.parameters, [&](const Slot& other) {
      return other.partner == slot(i).name && other.part == part;
    });
  }

  std::string define(plan::Steps& where, const std::string& declared, const std::string& name,
                     const std::string& value) {
    where.push_back(line(fmt::format("{}{} = {};", declared, name, value)));
    return name;
  }

  std::string argument(size_t i) {
    if (is_way_in(slot(i).part)) return way_in(i);
    switch (slot(i).part) {
      case Part::kSideBytes:
      case Part::kArray:
        return side_data(i);
      case Part::kName:
        return is_measured(i, Part::kLength) ? side_data(i) : name(i);
      case Part::kData:
        return data_path(cast_.workshop.project.runtime_data.at(0));
      case Part::kFormat:
        return "\"%s\", (char *)fuzz_text(fuzz_second)";
      case Part::kOutput:
        return output(i);
      case Part::kMessageBuffer:
        return "fuzz_zeroed(4096)";
      case Part::kSink:
        return "fuzz_sink()";
      case Part::kNumberOut:
        if (&slot(i) == label_.handed_length() && is_undone(cast_, label_)) return handed_length(i);
        // The library may keep the address, and write to it later.
        if (function_.parameters[i].is(facts::Use::kStored))
          return fmt::format("fuzz_zeroed(sizeof({}))", pointee(i).declare());
        return fmt::format("&({}){{0}}", pointee(i).declare());
      case Part::kObject:
        return given(i);
      case Part::kBytesOut:
      case Part::kObjectOut:
      case Part::kObjectInit:
        return handed_back(i);
      case Part::kOptions:
        return options_for(cast_, place(i), supply_.routines);
      case Part::kSetting:
        if (sets_limit(label_)) return flow::mentions(slot(i).name, "width height") ? "2048" : "1 << 24";
        if (watches_progress(label_)) return "100";
        if (label_.first(Part::kCommandLine) == nullptr) return setting_for(cast_.api, place(i));
        return define(supply_.setup, "char *", "option", option_for(cast_.api, place(i))) +
               " == NULL ? 2 : 3";
      case Part::kSide:
        // What is read is made from the input; what is written must hold the project's sample pictures.
        return label_.way_in() != nullptr && !label_.way_in()->room.empty() ? "FUZZ_ONE_OF(24, 1, 7, 65)"
                                                                            : "FUZZ_ONE_OF(256, 1, 31, 100)";
      case Part::kStride:
        return "0";
      case Part::kItemCount:
        return "1";
      case Part::kSelector:
        return selector_for(cast_.api, place(i));
      case Part::kLastChunk:
        return source_ == "chunk" ? "chunk.size == rest.size" : "1";
      case Part::kCallback:
        return supply_.routines
            .emplace_back(handler_for(cast_, place(i), {function_.parameters[i].name, type(i)}))
            .name;
      case Part::kNull:
        return "NULL";
      case Part::kFromMacro:
        return "";
      default:
        throw Error("nothing is known of `{}`", slot(i).name);
    }
  }

  std::string way_in(size_t i) {
    if (!cast_.takes_input(label_)) {
      std::string neutral = flow::neutral_input(cast_.api, label_);
      if (neutral.empty()) throw Error("it is another way in");
      return neutral;
    }
    switch (slot(i).part) {
      case Part::kText:
        return "fuzz_text(input)";
      case Part::kPath:
        return "fuzz_path(input)";
      case Part::kFile:
        return "fuzz_file(input)";
      case Part::kDescriptor:
        return "fuzz_descriptor(input)";
      case Part::kCommandLine:
        return fmt::format("fuzz_arguments(\"{}\", option, fuzz_path(input))", cast_.workshop.project.name);
      case Part::kReader:
        supply_.setup.push_back(line("fuzz_unread = input;"));
        return supply_.routines.emplace_back(reader_for(cast_, place(i))).name;
      default:
        if (cast_.api.shape(type(i)).is_object()) return slice(i, source_);
        extents_[slot(i).name] = source_ + ".size";
        if (source_ == "chunk" && is_measured(i, Part::kLengthInOut)) return "(void *)chunk.data";
        // Some parsers of text want a terminator although they are told the length.
        return buffer(
            i, fmt::format("fuzz_{}({})", plain_ && cast_.api.shape(type(i)).is_signed ? "text" : "copy",
                           source_));
    }
  }

  std::string sized_buffer(const Slot& buffer) const {
    std::string size = with_arguments(buffer.room, supply_.arguments);
    if (buffer.part == Part::kStride) return size;
    if (buffer.part == Part::kOutput) return fmt::format("fuzz_allocate({})", size);
    if (buffer.part == Part::kRows)
      return fmt::format("&({}){{fuzz_allocate({})}}", pointee(label_.position(&buffer)).declare(), size);
    return fmt::format("fuzz_repeat({}, {})", cast_.takes_input(label_) ? "input" : "fuzz_second", size);
  }

  std::string handed_length(size_t i) {
    supply_.output = "(void *)" + supply_.products.back().handle.variable;
    supply_.capacity = supply_.written = "*" + local(i);
    return define(supply_.before, pointee(i).declare() + " *", local(i),
                  fmt::format("fuzz_zeroed(sizeof *{})", local(i)));
  }

  /// Callers show how many values each selector writes, and none is larger than this.
  void add_selected_outputs() {
    size_t most = 0;
    for (const auto& [constant, count] : cast_.api.examples.selectors(label_.name))
      most = std::max(most, count);
    append(supply_.arguments, Strings(most, "fuzz_zeroed(sizeof(long double))"));
  }

  /// A buffer whose end is an argument too needs a name.
  std::string buffer(size_t i, const std::string& value) {
    return is_measured(i, Part::kEnd) ? define(supply_.before, "void *", local(i), value) : value;
  }

  std::string slice(size_t i, const std::string& bytes) const {
    const bool by_value = cast_.api.shape(type(i)).pointers == 0;
    return fmt::format("{0}({1}){{fuzz_copy({2}), {2}.size}}", by_value ? "" : "&",
                       (by_value ? type(i) : pointee(i)).declare(), bytes);
  }

  /// A function may read all of an array whose size it declares, even behind the terminator.
  std::string name(size_t i) const {
    const std::string text = name_for(cast_.api, place(i), !contains(cast_.draft.triplet.prf, label_.name));
    return type(i).extent.empty() ? text : fmt::format("fuzz_padded({}, {})", text, type(i).extent);
  }

  std::string side_data(size_t i) {
    if (slot(i).part == Part::kSideBytes && cast_.api.shape(type(i)).is_object())
      return slice(i, "fuzz_second");
    if (slot(i).part != Part::kArray) {
      extents_[slot(i).name] = "fuzz_second.size";
      return buffer(i, slot(i).part == Part::kName ? "fuzz_text(fuzz_second)" : "fuzz_copy(fuzz_second)");
    }
    const std::string item = fmt::format("sizeof({})", pointee(i).declare());
    if (cast_.api.shape(type(i)).is_object()) {
      extents_[slot(i).name] = "2";
      return fmt::format("fuzz_zeroed(2 * {})", item);
    }
    extents_[slot(i).name] = fmt::format("fuzz_front(fuzz_second, 256).size / {}", item);
    return "fuzz_copy(fuzz_front(fuzz_second, 256))";
  }

  /// A library that `keeps` the address may look back at its last output, so that is never written over.
  void make_room(const std::string& name, const std::string& unit, bool keeps) {
    const std::string size = cast_.takes_input(label_) ? "input.size" : "0";
    const std::string capacity = supply_.output.empty() ? "capacity" : name + "_capacity";
    define(supply_.setup, "size_t ", capacity,
           plain_ ? fmt::format("2 * {} + (1 << 15)", size) : fmt::format("fuzz_capacity({})", size));
    define(keeps && source_ == "chunk" ? supply_.before : supply_.setup, "void *", name,
           fmt::format("fuzz_allocate({}{})", capacity, unit));
    extents_[name] = capacity;
    if (!supply_.output.empty()) return;
    supply_.output = name;
    supply_.capacity = capacity;
  }

  /// Structures are few, unlike bytes or samples, and the function may read them too.
  std::string structures(size_t i) {
    const std::string count =
        define(supply_.setup, "size_t ", local(i) + "_count", plain_ ? "16" : "FUZZ_ONE_OF(16, 1, 2, 256)");
    extents_[slot(i).name] = count;
    return fmt::format("fuzz_zeroed({} * sizeof({}))", count, pointee(i).declare());
  }

  std::string output(size_t i) {
    if (cast_.api.shape(type(i)).is_object()) return structures(i);
    make_room(local(i),
              cast_.api.shape(type(i)).is_bytes() ? "" : fmt::format(" * sizeof({})", pointee(i).declare()),
              function_.parameters[i].is(facts::Use::kStored));
    extents_[slot(i).name] = extents_[local(i)];
    return local(i);
  }

  std::string extent(size_t i) {
    const auto buffer = std::ranges::find(label_.parameters, slot(i).partner, &Slot::name);
    const auto known = extents_.find(slot(i).partner);
    if (known == extents_.end()) return slot(i).part == Part::kLength ? "0" : "NULL";
    if (slot(i).part == Part::kOptions) {
      Strings fields = flow::length_fields(cast_.api, type(i));
      for (std::string& field : fields) field = fmt::format(".{} = {}", field, known->second);
      return fmt::format("&({}){{{}}}", pointee(i).declare(), join(fields, ", "));
    }
    if (slot(i).part == Part::kEnd)
      return fmt::format("(void *)((char *){} + {})", supply_.arguments[buffer - label_.parameters.begin()],
                         known->second);
    if (slot(i).part == Part::kLengthInOut) {
      const std::string name = define(supply_.before, pointee(i).declare() + " ", local(i), known->second);
      (buffer->part == Part::kOutput ? supply_.written : supply_.taken) = name;
      return "&" + name;
    }
    const bool counted_next = i + 1 < label_.parameters.size() && slot(i + 1).partner == slot(i).partner &&
                              flow::has_word(slot(i + 1).name, "n nmemb nitems count");
    // A frame has a sample for each channel, and the input says how many those are.
    if (flow::has_word(slot(i).name, "frames")) return known->second + " / 1024";
    return counted_next ? "1" : known->second;
  }

  std::string given(size_t i) {
    const std::string& object = slot(i).object;
    plan::Handle handle = {cast_.variable(object), object};
    const auto same =
        std::ranges::count(supply_.given, object, [](const Given& one) { return one.handle.object; });
    const bool first = label_.subject()->object == object ? &slot(i) == label_.subject() : same == 0;
    const bool consumed = slot(i).ownership != Ownership::kBorrowed;
    const std::string passed = cast_.pass(handle.variable, object, type(i));
    if (consumed && cast_.by_value(object) && &slot(i) == label_.subject() &&
        cast_.retainer(object) != nullptr) {
      supply_.given.push_back({nullptr, handle});
      supply_.unretained[i] = passed;
      return fmt::format("{}({})", cast_.retainer(object)->name, passed);
    }
    if (consumed && &slot(i) == label_.subject()) throw Error("it takes away the object that it works on");
    handle.owned = consumed || !first;
    if (!first)
      handle.variable =
          local(i) == slot(i).name && slot(i).name.size() > 1 ? slot(i).name : fmt::format("other{}", i + 1);
    const bool passed_on = consumed && first;
    if (handle.owned && !passed_on && cast_.usual_releaser(object).empty())
      throw Error("it needs a second {}, and the harness can make none", object);
    supply_.given.push_back({&slot(i), handle});
    return cast_.pass(handle.variable, object, type(i));
  }

  Product product(const Slot& made, const facts::Type& declared) const {
    std::string name = made.name.empty() ? "result" : cast_.free_name(made.name);
    if (made.makes_object()) {
      const auto same_object = [&](const Slot& other) {
        return &other != &made && other.object == made.object;
      };
      const bool alone = std::ranges::none_of(label_.parameters, same_object) && !same_object(label_.result);
      name = alone ? cast_.variable(made.object) : made.name.empty() ? "made" : name;
    }
    return {&made,
            {name, made.object, made.ownership == Ownership::kOwned && !made.releaser.empty(),
             cast_.api.shape(declared).constant}};
  }

  std::string handed_back(size_t i) {
    const std::string& name = supply_.products.emplace_back(product(slot(i), type(i))).handle.variable;
    if (slot(i).part != Part::kObjectInit) {
      supply_.before.push_back(line(pointee(i).declare(name) + " = NULL;"));
      return "&" + name;
    }
    const bool by_value = cast_.by_value(slot(i).object);
    (by_value ? supply_.before : supply_.setup)
        .push_back(line(fmt::format("{} = {};", cast_.declare(slot(i).object, name),
                                    by_value ? "{0}" : "fuzz_zeroed(sizeof *" + name + ")")));
    append(supply_.setup, by_value ? plan::Steps() : tame_errors(cast_, name, type(i)));
    append(supply_.setup, by_value ? plan::Steps() : state_version(name, type(i)));
    return cast_.pass(name, slot(i).object, type(i));
  }

  plan::Steps state_version(const std::string& variable, const facts::Type& declared) const {
    const bool has_field = cast_.api.facts.types.field(cast_.api.shape(declared).name, "version") != nullptr;
    const Strings version = has_field ? cast_.api.examples.constants_for("version") : Strings();
    return version.empty() ? plan::Steps()
                           : plan::Steps{line(fmt::format("{}->version = {};", variable, version[0]))};
  }

  /// C leaves the order of arguments open, and a choice must be made once however often it is used.
  void name_choices() {
    const auto guarded = [&](size_t i) {
      return has_text(join(document_.preconditions, " "), fmt::format("${}", i));
    };
    bool repeated = cast_.takes_input(label_) || label_.first(Part::kSide) != nullptr;
    for (size_t i = 0; i < supply_.arguments.size(); ++i)
      repeated |= guarded(i) && chooses(supply_.arguments[i]);
    if (!repeated && std::ranges::count_if(supply_.arguments, chooses) < 2) return;
    for (size_t i = 0; i < supply_.arguments.size(); ++i) {
      std::string& argument = supply_.arguments[i];
      if (!chooses(argument)) continue;
      supply_.setup.push_back(line(fmt::format("{} = {};", type(i).declare(local(i)), argument)));
      const std::string finishing = source_ == "chunk" ? finishing_value(cast_.api, place(i)) : "";
      argument = finishing.empty() ? local(i)
                                   : fmt::format("chunk.size == rest.size ? {} : {}", finishing, local(i));
    }
  }

  void connect_stream(const flow::StreamFields& fields) {
    const std::string stream = supply_.arguments.at(0) + "->";
    make_room("output", "", false);
    for (const auto& [field, value] : {std::pair(fields.input, "(void *)chunk.data"),
                                       {fields.input_length, "chunk.size"},
                                       {fields.output, "output"},
                                       {fields.output_length, "capacity"}})
      define(supply_.before, stream, field, value);
    supply_.taken = "chunk.size - " + stream + fields.input_length;
    supply_.written = "capacity - " + stream + fields.output_length;
  }

  const Cast& cast_;
  const stages::Document& document_;
  const flow::Label& label_;
  const facts::Function& function_;
  const bool plain_;
  const std::string source_;
  /// The size of each buffer, by its parameter's name.
  std::map<std::string, std::string> extents_;
  Supply supply_;
};

}  // namespace

std::string with_arguments(std::string code, const Strings& arguments) {
  for (size_t i = arguments.size(); i-- > 0;) {
    const bool simple = arguments[i].find_first_of(" &*(") == std::string::npos;
    code =
        replace_all(code, fmt::format("${}", i), simple ? arguments[i] : fmt::format("({})", arguments[i]));
  }
  return code;
}

bool is_chunked(const Cast& cast, const flow::Label& label) {
  if (!cast.takes_input(label) || label.inputs().empty() || !label.products().empty()) return false;
  const Slot* bytes = label.first(Part::kBytes);
  if (bytes == nullptr) return label.stream.has_value();
  if (!bytes->room.empty()) return false;
  const bool says_how_much = std::ranges::any_of(label.parameters, [&](const Slot& slot) {
    return slot.part == Part::kLengthInOut && slot.partner == bytes->name;
  });
  return says_how_much || label.first(Part::kLastChunk) != nullptr ||
         flow::mentions(label.action(), "update continue feed push write append process");
}

bool is_undone(const Cast& cast, const flow::Label& label) {
  return label.name == cast.draft.triplet.isf && !cast.draft.triplet.inverse.empty();
}

Supply supply(const Cast& cast, const stages::Document& document) {
  return Supplier(cast, document).run();
}

}  // namespace lorimer::rules
