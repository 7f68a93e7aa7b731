#include "learn/contracts/hazards.h"

#include <climits>

#include "learn/contracts/lexicon.h"
#include "learn/contracts/ownership.h"

namespace lorimer::contracts {
namespace {

/// A large function reaches nearly everything; whether its input leads there is for experiments to see.
constexpr int kReachOfAWholeEngine = 1500;
constexpr std::string_view kThrowing = "longjmp _longjmp siglongjmp __longjmp_chk";
constexpr std::string_view kOutside =
    "socket connect getaddrinfo gethostbyname fork vfork system popen execv execve execvp execl execlp "
    "posix_spawn posix_spawnp dlopen kill sleep usleep nanosleep unlink remove rename mkdir rmdir symlink "
    "link "
    "chmod chown chdir mkstemp tmpfile creat getchar scanf";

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

std::string subject_of(const Api& api, const facts::Function& function) {
  return function.parameters.empty() ? "" : api.kind_of(function.parameters[0].type);
}

bool takes(const Api& api, const facts::Function& function,
           const std::function<bool(const facts::Shape&)>& test) {
  return std::ranges::any_of(function.parameters, [&](const auto& one) { return test(api.shape(one.type)); });
}

bool installs_callback(const Api& api, const facts::Function& function) {
  return takes(api, function,
               [](const facts::Shape& shape) { return shape.base == facts::Shape::kFunction; });
}

}  // namespace

Hazards::Hazards(const Api& api)
    : api_(api), reaching_outside_(api.graph.callers_of(kOutside, CallGraph::Through::kNames)) {
  const auto throws = api.graph.callers_of(kThrowing, CallGraph::Through::kCalls, catchers(api.facts));
  const auto catches =
      api.graph.callers_of("setjmp _setjmp sigsetjmp __sigsetjmp", CallGraph::Through::kCalls);
  std::set<std::string> caught;
  std::set<std::string> guarded = {""};
  for (const facts::Function& function : api.facts.functions) {
    const auto length = [&](const auto& chains) {
      return chains.contains(function.name) ? chains.at(function.name).length : INT_MAX;
    };
    if (length(throws) < length(catches)) {
      throwing_.insert(function.name);
    } else if (length(catches) < INT_MAX) {
      catching_.insert(function.name);
      caught.insert(subject_of(api, function));
    }
    if (api.kind_of(function.result) == kJumpBuffer) guarded.insert(subject_of(api, function));
  }
  for (const std::string& name : throwing_) {
    const std::string kind = subject_of(api, api.function(name));
    if (caught.contains(kind) && !guarded.contains(kind)) machines_.insert(kind);
  }
}

std::string why_unsafe(const Api& api, const facts::Function& function) {
  if (contains(api.project.hints.exclude, function.name)) return "the recipe leaves it out";
  if (contains(api.project.hints.entries, function.name)) return "";
  if (function.deprecated) return "its header marks it as deprecated";
  const bool used = !api.usage.sites(function.name).empty();
  if (const std::string phrase = warning_in(function.doc);
      !phrase.empty() && !installs_callback(api, function) && !(used && phrase.starts_with("be ")))
    return fmt::format("its comment says \"{}\"", phrase);
  if (says(function.name, "unchecked") && !used) return "its name says that it checks nothing";
  return "";
}

std::string Hazards::against(const facts::Function& function) const {
  if (std::string why = why_unsafe(api_, function); !why.empty()) return why;
  if (contains(api_.project.hints.entries, function.name)) return "";
  if (std::ranges::any_of(function.parameters, [](const auto& one) { return one.type.base == "va_list"; }))
    return "it takes a va_list, which only a variadic function can make";
  const bool installs = installs_callback(api_, function);
  if (api_.project.application && function.name != "main")
    return "an application is entered through its main, not further in, where its callers have checked the "
           "data";
  const auto outside = reaching_outside_.find(function.name);
  const bool reads = takes(api_, function, [](const auto& shape) {
    return shape.is_bytes() || shape.base == facts::Shape::kFile;
  });
  const bool large = api_.graph.branches(api_.graph.reach({function.name}, CallGraph::Through::kNames)) >
                     kReachOfAWholeEngine;
  if (outside != reaching_outside_.end() && !reads && !large && api_.kind_of(function.result).empty() &&
      function.name != "main")
    return fmt::format("it can reach `{}`, which acts outside the process", outside->second.end);
  const std::string subject = subject_of(api_, function);
  const bool throws = throwing_.contains(function.name) && !machines_.empty() && !subject.empty();
  const bool releases = function.parameters.size() == 1 && frees(api_, function, 0);
  if (!releases &&
      (throws || (machines_.contains(subject) && !catching_.contains(function.name) && !installs)))
    return "it drives a machine whose errors leave by longjmp, and other calls catch those";
  return "";
}

}  // namespace lorimer::contracts
