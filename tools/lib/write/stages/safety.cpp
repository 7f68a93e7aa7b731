#include "write/stages/safety.h"

#include "base/cxx_names.h"
#include "base/letters.h"
#include "base/regex.h"
#include "learn/contracts/hazards.h"
#include "prove/harness/listing.h"
#include "prove/trial/target.h"
#include "write/stages/describe.h"

namespace lorimer::stages {
namespace {

using harness::Reason;
using trial::reject;

constexpr std::string_view kStandardHeaders =
    "assert.h ctype.h errno.h fcntl.h float.h inttypes.h limits.h math.h setjmp.h stdarg.h stdbool.h "
    "stddef.h "
    "stdint.h stdio.h stdlib.h string.h strings.h sys/mman.h sys/stat.h sys/types.h time.h unistd.h wchar.h";
constexpr std::string_view kOutsideHeaders = "fstream filesystem thread future";
constexpr std::string_view kOutsideCalls =
    "system popen fork vfork execl execlp execv execve execvp posix_spawn socket connect dlopen syscall "
    "fopen "
    "freopen open creat mkstemp tmpfile unlink remove rename mkdir chdir kill exit _exit asm __asm__";

bool is_public_header(const project::Project& project, const std::string& name) {
  return contains(project.headers, name) ||
         std::ranges::any_of(project.public_files,
                             [&](const std::string& file) { return ("/" + file).ends_with("/" + name); });
}

void check_directives(const contracts::Api& api, const std::string& code) {
  static const std::regex directive = regex_of(R"re(^\s*#\s*(include|define)\s*[<"]?([^>"\s(]+).*)re");
  for (const std::string& line : lines_of(code)) {
    std::smatch match;
    if (!std::regex_match(line, match, directive)) continue;
    const std::string name = match[2];
    if (match[1] == "define" && api.facts.find(name) != nullptr)
      reject(Reason::kUnknownName, "it redefines the project's " + name, {name});
    const bool is_of_cxx = api.facts.cxx && is_plain(name) && !contains(split(kOutsideHeaders), name);
    if (match[1] == "include" && !contains(split(kStandardHeaders), name) && !is_of_cxx &&
        name != harness::kHelpersFile && !is_public_header(api.project, name))
      reject(
          Reason::kUnknownName,
          fmt::format("it includes {}, which is neither standard nor a public header of the project", name));
  }
}

/// The text does not tell which overload is meant, so one that may be called excuses the others.
void check_cxx_calls(const contracts::Api& api, const std::string& code) {
  for (const harness::Call& call : calls_in(api.facts, code)) {
    const auto is_excuse = [&](const facts::Function& other) {
      return member_name(other.name) == member_name(call.function) &&
             contracts::why_unsafe(api, other).empty();
    };
    if (std::ranges::none_of(api.facts.functions, is_excuse))
      reject(Reason::kInvalidPlan,
             fmt::format("no harness may call {}: {}", call.function,
                         contracts::why_unsafe(api, api.function(call.function))),
             {call.function});
  }
}

}  // namespace

void check_safety(const contracts::Api& api, const std::string& code) {
  check_directives(api, code);
  if (has_text(join(split(code), ""), "catch(...)"))
    reject(Reason::kInvalidPlan, "`catch (...)` would hide the project's faults; catch by type");
  for (const std::string& name : defined_names(code)) {
    if (api.facts.find(name) != nullptr)
      reject(Reason::kUnknownName, "it redefines the project's " + name, {name});
  }
  Strings outside = split(kOutsideCalls);
  if (api.facts.cxx) {
    check_cxx_calls(api, code);
    for (const facts::Function& function : api.facts.functions)
      std::erase(outside, member_name(function.name));
  }
  for (const std::string& name : called_names(code)) {
    const facts::Function* function = api.facts.find(name);
    if (function == nullptr && contains(outside, name))
      reject(Reason::kSideEffect, fmt::format("it calls {}, which acts outside the harness", name));
    if (const std::string why = function == nullptr ? "" : contracts::why_unsafe(api, *function);
        !why.empty())
      reject(Reason::kInvalidPlan, fmt::format("no harness may call {}: {}", name, why), {name});
  }
}

}  // namespace lorimer::stages
