#include "prove/trial/contracts.h"

#include <functional>
#include <set>
#include <span>

#include "prove/trial/inputs.h"

namespace lorimer::trial {
namespace {

constexpr uint64_t kPage = 4096;
constexpr uint64_t kLargestLocal = 1 << 20;
/// What -ftrivial-auto-var-init=pattern leaves in a pointer.
constexpr uint64_t kNeverSet = 0xaaaaaaaaaaaaaaaa;

template <class... Args>
Reading reading(Reading::Kind contract, fmt::format_string<Args...> evidence, Args&&... args) {
  return {contract, fmt::format(evidence, std::forward<Args>(args)...)};
}

bool is_pointer(const ProbeArgument& argument) {
  return argument.kind == kProbePointer || argument.kind == kProbeLocal;
}

bool is_null(const ProbeArgument& argument) {
  return (argument.kind == kProbePointer || argument.kind == kProbeNullConstant) && argument.value == 0;
}

bool is_integer(const ProbeArgument& argument) {
  return argument.kind == kProbeInt32 || argument.kind == kProbeInt64;
}

/// The position, from 1, of the first argument that passes the test; 0 if none.
int argument_where(const ProbeCall* call, const std::function<bool(const ProbeArgument&)>& test) {
  for (int i = 0; call != nullptr && i < kProbeArguments; ++i) {
    if (test(call->arguments[i])) return i + 1;
  }
  return 0;
}

int argument_into(const ProbeCall* call, const Block& block) {
  return argument_where(call,
                        [&](const auto& given) { return is_pointer(given) && block.holds(given.value); });
}

Frame::Owner innermost_owner(const Frames& frames) {
  for (const Frame& frame : frames) {
    if (frame.owner != Frame::kRuntime) return frame.owner;
  }
  return Frame::kRuntime;
}

long project_depth(const Frames& frames) {
  return std::count_if(frames.begin(), frames.end(),
                       [](const Frame& frame) { return frame.owner == Frame::kProject; });
}

/// By the harness on its own account, and not as an allocator that the project called.
bool by_harness(const Frames& frames) {
  return innermost_owner(frames) == Frame::kHarness && project_depth(frames) == 0;
}

Reading read_leak(const Scene& scene) {
  if (by_harness(scene.frames)) return {Reading::kBroken, "the harness allocated the memory itself"};
  const ProbeCall* source = scene.source_of_leak();
  if (source == nullptr) return {Reading::kKept, "no call handed the leaked memory to the harness"};
  const Site& site = scene.site(*source);
  return reading(site.line == scene.harness_line(scene.frames) ? Reading::kBroken : Reading::kDoubtful,
                 "{} handed the memory to the harness (line {}), which never released it", site.function,
                 site.line);
}

Reading read_released_block(const Scene& scene) {
  const Block& block = *scene.fault.block;
  const int released_at = scene.harness_line(scene.release);
  if (by_harness(scene.release)) {
    return reading(Reading::kBroken, "the harness itself had released the memory, at line {}", released_at);
  }
  const std::string releaser = scene.target.function_at(released_at);
  const int dangling = argument_where(scene.active, [&](const ProbeArgument& given) {
    return given.poisoned != 0 && block.holds(given.value);
  });
  if (dangling != 0) {
    return reading(Reading::kBroken, "argument {} of {} had been released by {} (line {})", dangling,
                   scene.site(*scene.active).function, releaser, released_at);
  }
  for (const ProbeCall& call : scene.fault.calls) {
    if (call.returned != 0 && scene.site(call).line == released_at && argument_into(&call, block) != 0) {
      return reading(Reading::kBroken, "the harness had given the memory to {} (line {}), which released it",
                     releaser, released_at);
    }
  }
  if (by_harness(scene.frames)) {
    return reading(Reading::kBroken, "the harness used memory that {} (line {}) had released", releaser,
                   released_at);
  }
  // As where an array is given an item of its own to append.
  if (const int given = argument_into(scene.active, block); given > 1 && released_at == scene.faulting_line())
    return reading(Reading::kDoubtful, "argument {} of {} lies in memory that this very call releases", given,
                   releaser);
  const bool by_other_call =
      released_at != scene.faulting_line() && releaser != scene.target.description().isf;
  return reading(by_other_call ? Reading::kDoubtful : Reading::kKept,
                 "the project released the memory of its own accord, in {}", releaser);
}

Reading read_wild_access(const Scene& scene) {
  const uint64_t address = scene.fault.address.value_or(kNeverSet);
  if (innermost_owner(scene.frames) == Frame::kHarness)
    return {Reading::kBroken, "the harness's own code failed"};
  if (scene.active == nullptr) return {};
  const std::string& function = scene.site(*scene.active).function;
  const int wild = argument_where(scene.active, [&](const ProbeArgument& given) {
    return given.kind == kProbePointer &&
           (given.value == kNeverSet || (given.value != 0 && address - given.value < kPage));
  });
  if (wild != 0) return reading(Reading::kBroken, "argument {} of {} was a wild pointer", wild, function);
  const int null = argument_where(scene.active, is_null);
  if (null == 0 || address >= kPage) return {};
  const bool by_accident =
      scene.active->arguments[null - 1].kind == kProbePointer && project_depth(scene.frames) <= 2;
  return reading(by_accident ? Reading::kBroken : Reading::kDoubtful, "argument {} of {} was null", null,
                 function);
}

/// How far past a block's end this call was told that it may go, at the least. None without a length.
std::optional<uint64_t> declared_excess(const ProbeCall& call, const Block& block) {
  const uint64_t end = block.start + block.size;
  std::optional<uint64_t> least;
  for (const ProbeArgument& pointer : call.arguments) {
    if (!is_pointer(pointer) || !block.holds(pointer.value)) continue;
    if (pointer.value == end && block.size > 0) return 0;
    for (const ProbeArgument& length : call.arguments) {
      if (!is_integer(length) || pointer.value + length.value < end) continue;
      least = std::min(least.value_or(UINT64_MAX), pointer.value + length.value - end);
    }
  }
  return least;
}

/// As in (to, from, size): the one length after the block stands beside another buffer.
bool length_is_anothers(const ProbeCall& call, const Block& block) {
  const auto rest = std::span(call.arguments).subspan(argument_into(&call, block));
  return !rest.empty() && rest[0].kind == kProbePointer && !block.holds(rest[0].value) &&
         std::ranges::count_if(rest, is_integer) == 1;
}

/// As in (size, block, other_size): the number right after the block allows the access that failed.
bool next_number_allows(const ProbeCall& call, const Block& block, uint64_t address) {
  const auto rest = std::span(call.arguments).subspan(argument_into(&call, block));
  return !rest.empty() && is_integer(rest[0]) && address - block.start < rest[0].value &&
         std::ranges::none_of(rest,
                              [&](const auto& one) { return is_integer(one) && one.value == block.size; });
}

Reading read_overrun_document(const Scene& scene, const Block& block, size_t document_size) {
  if (block.size == document_size + 1)
    return {Reading::kKept, "the project went past the document's terminator"};
  const int given = argument_into(scene.active, block);
  const bool may_know_length = argument_where(scene.active, [](const ProbeArgument& argument) {
                                 return argument.kind == kProbeLocal || is_integer(argument);
                               }) != 0;
  if (given != 0 && !may_know_length) {
    return reading(Reading::kBroken, "argument {} of {} has neither a length nor a terminator", given,
                   scene.site(*scene.active).function);
  }
  return {Reading::kDoubtful, "no call was seen to be told the document's length"};
}

/// Of an input's two documents, the one that the block may hold.
size_t size_of_document_in(const Scene& scene, const Block& block) {
  const std::string& separator = scene.target.description().separator;
  const std::string whole = InputFormat(scene.target.description()).document(scene.fault.input);
  const size_t first = separator.empty() ? std::string::npos : whole.find(separator);
  if (first == std::string::npos) return whole.size();
  const size_t second = whole.size() - first - separator.size();
  // If both fit, the reading without a terminator blames the project for nothing.
  return block.size - first <= 1 && block.size != second ? first : second;
}

Reading read_overrun_harness_block(const Scene& scene) {
  const Fault& fault = scene.fault;
  Block block = *fault.block;
  if (block.start == 0)
    block = {.start = fault.address.value_or(0) - kPage, .size = kPage};  // A local array.
  for (const ProbeCall& call : fault.calls) {
    if (!scene.site(call).project || declared_excess(call, block) != 0) continue;
    if (scene.site(call).guessed_length) {
      return reading(Reading::kDoubtful, "the number that {} was given as the length may be none",
                     scene.site(call).function);
    }
    if (length_is_anothers(call, block)) {
      return reading(Reading::kDoubtful, "the length that {} was told may be that of the next argument alone",
                     scene.site(call).function);
    }
    if (fault.address && next_number_allows(call, block, *fault.address)) {
      return reading(Reading::kDoubtful, "the number that follows the memory tells {} that it is longer",
                     scene.site(call).function);
    }
    // A wider access may mean that the length counts elements, and the harness gave bytes.
    const bool bytewise =
        !fault.write || fault.access_size == 1 || scene.frames.front().owner == Frame::kRuntime;
    return reading(bytewise ? Reading::kKept : Reading::kDoubtful,
                   "the memory is the harness's, and {} was told its true size", scene.site(call).function);
  }
  if (scene.active != nullptr && scene.site(*scene.active).allotted &&
      argument_into(scene.active, block) != 0) {
    return reading(Reading::kDoubtful, "{} was given as much memory as the project says that it needs",
                   scene.site(*scene.active).function);
  }
  const size_t document_size = size_of_document_in(scene, block);
  const bool is_document = block.size - document_size <= 1 || block.size == fault.input.size();
  if (scene.active != nullptr && declared_excess(*scene.active, block) && block.size != document_size + 1) {
    return reading(Reading::kBroken, "{} was told of {} more bytes than the harness allocated",
                   scene.site(*scene.active).function, *declared_excess(*scene.active, block));
  }
  if (is_document) return read_overrun_document(scene, block, document_size);
  return {Reading::kBroken, "the memory is the harness's, and no call was told its true size"};
}

Reading read_overrun(const Scene& scene) {
  const bool in_harness = innermost_owner(scene.frames) == Frame::kHarness;
  if (scene.in_harness_memory()) {
    if (by_harness(scene.frames)) return {Reading::kBroken, "the harness went outside memory of its own"};
    return read_overrun_harness_block(scene);
  }
  if (in_harness) {
    return {scene.fault.write ? Reading::kBroken : Reading::kDoubtful,
            "the harness's own code went outside memory that the project had shown it"};
  }
  const uint64_t size = scene.fault.block->size;
  return {Reading::kKept, size == 0
                              ? "the memory is the project's own"
                              : fmt::format("the memory is the project's own, a block of {} bytes", size)};
}

Reading read_stall(const Scene& scene) {
  constexpr uint32_t kEndless = 200'000;
  // Inside a call that never returns, a callback of the harness may be called as often.
  const bool in_own_loop =
      project_depth(scene.frames) == 0 ||
      (scene.active != nullptr && scene.site(*scene.active).project &&
       scene.harness_line({scene.frames.rbegin(), scene.frames.rend()}) == scene.site(*scene.active).line);
  if (scene.fault.call_count < kEndless || !in_own_loop) return {};
  return reading(Reading::kBroken, "a loop of the harness has no bound: it made {} calls",
                 scene.fault.call_count);
}

Reading read_assertion(const Scene& scene) {
  if (innermost_owner(scene.frames) == Frame::kHarness)
    return {Reading::kDoubtful, "the harness's own check failed"};
  const std::string function = scene.faulting_function();
  if (function == scene.target.description().isf || project_depth(scene.frames) > 2) return {};
  if (scene.fault.kind == "terminate")
    return reading(Reading::kDoubtful, "{} may mean to refuse so, though no comment or client says that",
                   function);
  return reading(Reading::kBroken, "{} asserts this of what it is given", function);
}

}  // namespace

Scene::Scene(const Target& target, const Fault& fault, const Symbols& symbols)
    : target(target), fault(fault), frames(symbols.frames(fault.stack)) {
  if (fault.block) {
    origin = symbols.frames(fault.block->origin);
    release = symbols.frames(fault.block->release);
  }
  // After a longjmp a call seems to be under way for ever, so a whole stack must agree.
  for (const ProbeCall& call : fault.calls) {
    const auto is_its_frame = [&](const Frame& frame) {
      return frame.owner == Frame::kHarness && frame.line == site(call).line;
    };
    const bool agrees = harness_line(frames) == 0 || std::any_of(frames.begin(), frames.end(), is_its_frame);
    if (call.returned == 0 && agrees) active = &call;
  }
}

int Scene::harness_line(const Frames& stack) const {
  int outermost = 0;
  for (const Frame& frame : stack) {
    if (frame.owner != Frame::kHarness) continue;
    for (const Site& candidate : target.sites()) {
      if (candidate.project && candidate.line == frame.line) return frame.line;
    }
    outermost = frame.line;
  }
  return outermost;
}

std::string Scene::function_at(int line) const {
  const bool under_way = active != nullptr && site(*active).project && site(*active).line == line;
  return under_way ? site(*active).function : target.function_at(line);
}

int Scene::faulting_line() const {
  if (fault.keeper) return target.sites().at(*fault.keeper).line;
  if (const int line = harness_line(frames); line != 0) return line;
  return active == nullptr ? 0 : site(*active).line;
}

bool Scene::in_project_code() const {
  return innermost_owner(frames) == Frame::kProject;
}

bool Scene::in_harness_memory() const {
  // The probe's copy of the input is allocated by nobody else.
  const bool by_probe = !origin.empty() && innermost_owner(origin) == Frame::kRuntime;
  return fault.block && (fault.block->harness_global || by_probe || by_harness(origin));
}

int Scene::argument_at_fault() const {
  if (active == nullptr || !site(*active).project || !fault.address || !release.empty()) return 0;
  if (!fault.block) return *fault.address < kPage ? argument_where(active, is_null) : 0;
  if (!in_harness_memory()) return 0;
  if (fault.block->start != 0) return argument_into(active, *fault.block);
  // A report gives no bounds for a local array. It is the one that starts nearest below.
  uint64_t least = UINT64_MAX;
  for (const ProbeArgument& given : active->arguments) {
    if (is_pointer(given) && given.value < *fault.address)
      least = std::min(least, *fault.address - given.value);
  }
  return argument_where(active, [&](const ProbeArgument& given) {
    return is_pointer(given) && least <= kLargestLocal && *fault.address - given.value == least;
  });
}

const ProbeCall* Scene::source_of_leak() const {
  const auto leaked = [&](uint64_t start) {
    return std::ranges::count(fault.leaked, start, &Block::start) != 0;
  };
  for (const ProbeCall& call : fault.calls) {
    const auto filled = [&](const ProbeArgument& argument) { return leaked(argument.filled); };
    if (site(call).project && (leaked(call.result) || argument_where(&call, filled) != 0)) return &call;
  }
  return nullptr;
}

bool Scene::abandons_argument() const {
  const size_t document_size = InputFormat(target.description()).document(fault.input).size();
  const int line = faulting_line();
  std::set<uint64_t> held;
  std::set<uint64_t> abandoned;
  for (const ProbeCall& call : fault.calls) {
    if (site(call).function == "malloc" && call.arguments[0].value - document_size > 1)
      held.insert(call.result);
    if (!site(call).project) continue;
    for (const ProbeArgument& argument : call.arguments) {
      if (!is_pointer(argument)) continue;
      abandoned.erase(argument.value);
      const bool known = !held.insert(argument.value).second;
      if (known && site(call).line == line) abandoned.insert(argument.value);
    }
  }
  return !abandoned.empty();
}

Reading read_contracts(const Scene& scene) {
  const Fault& fault = scene.fault;
  if (contains(Strings{"exit", "side-effect", "growth", "overwrites-const-input"}, fault.kind)) {
    return {Reading::kBroken, "a fuzz target must never do that"};
  }
  if (fault.is_resource()) return read_stall(scene);
  if (fault.kind == "leak") return read_leak(scene);
  if (fault.is_abort()) return read_assertion(scene);
  if (!scene.release.empty()) return read_released_block(scene);
  const int given = argument_where(scene.active, [&](const ProbeArgument& argument) {
    return is_pointer(argument) && (argument.value == fault.address || argument.poisoned != 0);
  });
  if (given != 0 && (fault.kind == "bad-free" || fault.kind.starts_with("stack-use-after"))) {
    return reading(Reading::kBroken, "argument {} of {} was not the harness's to give", given,
                   scene.site(*scene.active).function);
  }
  if (fault.block) return read_overrun(scene);
  if (fault.kind == "killed") return {Reading::kDoubtful, "no report was printed"};
  return read_wild_access(scene);
}

}  // namespace lorimer::trial
