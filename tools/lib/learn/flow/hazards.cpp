#include "learn/flow/hazards.h"

#include <regex>

#include "learn/flow/names.h"

namespace lorimer::flow {
namespace {

using facts::Use;

// A large function reaches nearly everything; whether its input leads there is for the trial to see.
constexpr int kReachOfAWholeEngine = 1500;

constexpr std::string_view kThrowing = "longjmp _longjmp siglongjmp __longjmp_chk";

/// The functions that call setjmp, and do not throw again.
std::set<std::string> catchers(const facts::Facts& facts) {
  const auto calls_any = [&](const std::string& key, const auto& wanted) {
    return facts.code.contains(key) && std::ranges::any_of(facts.code.at(key).calls, wanted);
  };
  const auto throws = [&](const std::string& key) {
    return calls_any(key, [](const std::string& callee) { return contains(split(kThrowing), callee); });
  };
  std::set<std::string> found;
  for (const auto& [key, code] : facts.code) {
    if (calls_any(key, [](const std::string& callee) { return callee.ends_with("setjmp"); }) &&
        !calls_any(key, throws))
      found.insert(key);
  }
  return found;
}

std::string warning_in(const std::string& doc) {
  const std::string text = lower(doc);
  for (const std::string phrase :
       {"is unsafe", "are unsafe", "not safe against", "not protected against", "trusted environment",
        " trusted input", " trusted data", " trusted source", "internal use only", "should not be called",
        "do not call this", "never call this"}) {
    if (has_text(text, phrase)) return trim(phrase);
  }
  return "";
}

bool belongs_in_callbacks(const std::string& doc) {
  static const std::regex place("(within|inside|outside|from) (of )?(an? |the )?(call-?back|handler)");
  return std::regex_search(lower(join(split(doc), " ")), place);
}

bool must_come_first(const std::string& doc) {
  static const std::regex order("be (used|called) before the first");
  return std::regex_search(lower(doc), order);
}

/// Two objects of one type may have to be related, as a parent and its child, or stay entangled afterwards.
std::string relation_among_objects(const facts::Function& function, const Label& label) {
  std::map<std::string, int> counts;
  for (size_t i = 0; i < label.parameters.size(); ++i) {
    const Slot& slot = label.parameters[i];
    if (slot.part != Part::kObject || label.releases) continue;
    const int count = ++counts[slot.object];
    if (&slot == label.subject() || slot.ownership != Ownership::kBorrowed) continue;
    if (count > 1 &&
        (function.returns.parameters.contains(static_cast<int>(i)) ||
         function.parameters[i].is(Use::kFreed)) &&
        !mentions(function.name, "set add append insert update extend")) {
      return fmt::format("`{}` must be part of another argument", slot.name);
    }
    if (mentions(function.name, "reference alias share attach"))
      return fmt::format("keeps a reference to `{}`", slot.name);
  }
  return "";
}

/// As in "take this node out of its parent": whether the object still exists afterwards cannot be told.
bool may_release_itself(const facts::Function& function, const Label& label) {
  return !label.releases && label.parameters.size() == 1 && label.parameters[0].part == Part::kObject &&
         label.parameters[0].ownership == Ownership::kBorrowed && function.parameters[0].is(Use::kFreed) &&
         has_word(words_of(function.name).back(), "remove erase unlink");
}

/// As in "let this key stand for that one": keys that the input chooses may lead round in a circle.
bool may_tie_a_loop(const facts::Function& function, const Label& label) {
  std::set<std::string> kinds;
  for (size_t i = 0; i < label.parameters.size(); ++i) {
    const bool is_key = label.parameters[i].part == Part::kSetting || label.parameters[i].part == Part::kName;
    if (is_key && !kinds.insert(function.parameters[i].type.base).second)
      return has_word(function.name, "link alias redirect");
  }
  return false;
}

}  // namespace

Hazards::Hazards(const Api& api)
    : api_(api),
      reaching_outside_(
          api.graph.callers_of("socket connect getaddrinfo gethostbyname fork vfork system popen "
                               "execv execve execvp execl execlp posix_spawn posix_spawnp dlopen "
                               "kill sleep usleep nanosleep")),
      changing_files_(api.graph.callers_of("unlink remove rename mkdir rmdir symlink link chmod chown chdir "
                                           "mkstemp tmpfile creat")),
      using_terminal_(api.graph.callers_of("stdin getchar scanf")) {
  const std::set<std::string> catching = catchers(api.facts);
  throwing_ = api.graph.callers_of(kThrowing, catching);
  std::set<std::string> caught;
  std::set<std::string> thrown;
  for (const facts::Function& function : api.facts.functions) {
    if (function.parameters.empty()) continue;
    const std::string object = api.shape(function.parameters[0].type).name;
    if (mentions(function.name, kParsing) && catching.contains(function.name)) caught.insert(object);
    if (throwing_.contains(function.name)) thrown.insert(object);
  }
  std::ranges::set_intersection(caught, thrown, std::inserter(machines_, machines_.end()));
}

std::string Hazards::effect(const facts::Function& function, const Label& label) const {
  const bool constructs = !label.products().empty() && label.inputs().empty();
  const bool communicates =
      mentions(function.name, "send live inject connect query search resolve lookup listen");
  if (communicates && reaching_outside_.contains(function.name)) return reaching_outside_.at(function.name);
  if (label.releases || constructs || label.way_in() != nullptr) return "";
  const int own_reach = api_.graph.branches(api_.graph.reach({function.name}, CallGraph::Through::kNames));
  const bool enables = mentions(function.name, "support enable register");
  if (own_reach > kReachOfAWholeEngine && !enables && !mentions(function.name, "extract")) return "";
  for (const auto* callers : {&reaching_outside_, &changing_files_, &using_terminal_}) {
    if (const auto found = callers->find(function.name); found != callers->end()) return found->second;
  }
  return "";
}

Strings Hazards::against(const facts::Function& function, const Label& label) const {
  Strings reasons;
  if (!label.rejected.empty()) reasons.push_back(label.rejected);
  if (function.deprecated) reasons.emplace_back("its header marks it as deprecated");
  if (const std::string phrase = warning_in(function.doc); !phrase.empty() && label.macro.empty()) {
    reasons.push_back(fmt::format("its comment says \"{}\"", phrase));
  }
  const bool installs = label.first(Part::kCallback) != nullptr || mentions(function.name, "set");
  const bool is_step = label.is(Role::kPrf) && !label.is(Role::kIsf) && label.products().empty() && !installs;
  if (is_step && belongs_in_callbacks(function.doc))
    reasons.emplace_back("its comment ties it to the inside of a callback");
  if (is_step && must_come_first(function.doc))
    reasons.emplace_back("its comment allows it only before the work begins");
  if (has_word(function.name, "throw try longjmp") && label.way_in() == nullptr)
    reasons.emplace_back("it belongs to the project's own exception handling");
  if (!label.releases && !label.inputs().empty() &&
      machines_.contains(api_.shape(function.parameters[0].type).name) &&
      (throwing_.contains(function.name) ||
       (!label.is(Role::kIsf) && label.first(Part::kCallback) == nullptr)))
    reasons.emplace_back("it drives a machine whose errors leave by longjmp, and other calls catch those");
  if (has_word(function.name, "unsafe unchecked trusted nocheck"))
    reasons.emplace_back("its name says that it checks nothing");
  if (words_of(function.name).back() == "internal") reasons.emplace_back("its name says that it is internal");
  if (function.variadic && label.first(Part::kFormat) == nullptr && label.first(Part::kSelector) == nullptr) {
    reasons.emplace_back("the types of its further arguments depend on the earlier ones");
  }
  if (mentions(function.name, "malloc realloc calloc") && label.result.part == Part::kBytesOut &&
      label.way_in() == nullptr)
    reasons.emplace_back("it is only an allocator");
  if (has_word(function.name, "reference") && !label.products().empty())
    reasons.emplace_back("its result shares parts with its argument");
  if (may_release_itself(function, label)) reasons.emplace_back("it may release the object that it is given");
  if (may_tie_a_loop(function, label)) reasons.emplace_back("it may link an item to itself");
  if (const std::string relation = relation_among_objects(function, label); !relation.empty())
    reasons.push_back(relation);
  if (const std::string callee = effect(function, label); !callee.empty()) {
    reasons.push_back(fmt::format("it can reach `{}`, which acts outside the process", callee));
  }
  return reasons;
}

}  // namespace lorimer::flow
