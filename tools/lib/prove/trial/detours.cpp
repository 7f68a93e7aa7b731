#include "prove/trial/detours.h"

namespace lorimer::trial {
namespace {

constexpr std::string_view kEntry = "int LLVMFuzzerTestOneInput(";
constexpr std::string_view kCxxEntry = "extern \"C\" int LLVMFuzzerTestOneInput(";
constexpr std::string_view kWrappedEntry = "static int fuzz_any_input(";
constexpr std::string_view kOpening =
    "\n// Known faults of the project. Build with -DFUZZ_SHOW_KNOWN_FAULTS to see them.\n";

// libFuzzer searches for leaks after each input that keeps memory, 1000 times before it gives up, and each
// search takes as long as thousands of inputs.
constexpr std::string_view kLeakLines = R"(#ifndef FUZZ_SHOW_KNOWN_FAULTS
const char *__lsan_default_suppressions(void) {{ return {}; }}

// Searches for other leaks are slow now, so there are a few at the start and one at the exit.
// Without a symbolizer the known leaks cannot be told from others, and there are none.
__attribute__((weak)) void __sanitizer_symbolize_pc(void *, const char *, char *, size_t);
static long fuzz_searches_left = 8;
__attribute__((destructor)) static void fuzz_allow_last_search(void) {{ fuzz_searches_left = 1; }}
int __lsan_is_turned_off(void) {{
  char name[32] = "";
  if (fuzz_searches_left-- <= 0 || !__sanitizer_symbolize_pc) return 1;
  __sanitizer_symbolize_pc((char *)__lsan_is_turned_off + 1, "%f", name, sizeof name);
  return name[0] != '_';
}}
#endif
)";

constexpr std::string_view kCrashLines = R"(int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {{
#ifndef FUZZ_SHOW_KNOWN_FAULTS
  if ({} <= {}) return 0;
#endif
  return fuzz_any_input(data, size);
}}
)";

std::string comment_on(const Detour& detour) {
  return fmt::format("// Finding: {} in {}{}.\n", detour.kind, detour.function,
                     detour.call == detour.function ? "" : ", under " + detour.call);
}

std::string round_leaks(const std::vector<Detour>& detours, bool is_cxx) {
  Strings comments;
  Strings patterns;
  for (const Detour& detour : detours) {
    if (detour.kind != "leak") continue;
    add_once(comments, comment_on(detour));
    // A C++ frame has parameters and template arguments too.
    const bool is_scoped = has_text(detour.function, "::");
    add_once(patterns, fmt::format(R"("leak:{}\n")", is_scoped ? replace_all(detour.function, "::", "*::")
                                                               : "^" + detour.function + "$"));
    if (is_cxx && !is_scoped) add_once(patterns, fmt::format(R"("leak:^{}(\n")", detour.function));
  }
  if (patterns.empty()) return "";
  return "\n" + join(comments, "") + "// Remove these lines when that is fixed.\n" +
         fmt::format(kLeakLines, join(patterns, " "));
}

std::string round_crashes(const std::vector<Detour>& detours) {
  Strings comments;
  const Detour* widest = nullptr;
  for (const Detour& detour : detours) {
    if (detour.kind == "leak") continue;
    add_once(comments, comment_on(detour));
    if (widest == nullptr || detour.longest > widest->longest) widest = &detour;
  }
  if (widest == nullptr) return "";
  const std::string document_size =
      widest->trailer == 0 ? "size" : fmt::format("(size < {0} ? size : size - {0})", widest->trailer);
  return "\n" + join(comments, "") +
         "// A very short document shows it at once, and longer ones still may.\n// Remove the test below "
         "when that is fixed.\n" +
         fmt::format(kCrashLines, document_size, widest->longest);
}

}  // namespace

std::string with_detours(const std::string& source, const std::vector<Detour>& detours) {
  std::string plain = without_detours(source);
  const bool is_cxx = has_text(plain, kCxxEntry);
  const std::string leaks = round_leaks(detours, is_cxx);
  const std::string crashes = has_text(plain, kEntry) ? round_crashes(detours) : "";
  if (leaks.empty() && crashes.empty()) return plain;
  return fmt::format(fmt::runtime(is_cxx ? "{}{}extern \"C\" {{{}{}}}\n" : "{}{}{}{}"),
                     crashes.empty() ? plain : replace_all(plain, is_cxx ? kCxxEntry : kEntry, kWrappedEntry),
                     kOpening, leaks, crashes);
}

std::string without_detours(std::string source) {
  const size_t start = source.find(kOpening);
  if (start == std::string::npos) return source;
  const bool is_cxx = source.substr(start + kOpening.size()).starts_with("extern");
  source.erase(start);
  return replace_all(std::move(source), kWrappedEntry, is_cxx ? kCxxEntry : kEntry);
}

}  // namespace lorimer::trial
