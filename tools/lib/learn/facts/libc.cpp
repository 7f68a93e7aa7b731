#include "learn/facts/libc.h"

namespace lorimer::facts {
namespace {

// One letter for each argument, then ">" and one for the result.
const std::map<char, UseBits> kLetters = {
    {'r', bit(Use::kRead) | bit(Use::kIndexed)},
    {'m', bit(Use::kRead) | bit(Use::kIndexed) | bit(Use::kCopied)},
    {'w', bit(Use::kWritten) | bit(Use::kIndexed)},
    {'z', bit(Use::kWritten)},
    {'s', bit(Use::kRead) | bit(Use::kIndexed) | bit(Use::kScannedForZero)},
    {'n', bit(Use::kOffset)},
    {'a', bit(Use::kAllocationSize)},
    {'x', bit(Use::kFreed)},
    {'f', bit(Use::kFormat) | bit(Use::kScannedForZero)},
    {'p', bit(Use::kOpened) | bit(Use::kScannedForZero)},
    {'P', bit(Use::kCreated) | bit(Use::kScannedForZero)},
    {'i', bit(Use::kStreamRead)},
    {'o', bit(Use::kStreamWritten)},
    {'c', bit(Use::kClosed)},
    {'-', 0},
};

// Results: "A" is newly allocated, "0" lies within the first argument.
const std::map<std::string, std::string>& prototypes() {
  static const auto table = [] {
    const std::map<std::string, std::string> groups = {
        {"a>A", "malloc"},
        {"aa>A", "calloc aligned_alloc"},
        {"xa>A", "realloc"},
        {"x", "free"},
        {"s>A", "strdup"},
        {"rn>A", "strndup"},
        {"wmn>0", "memcpy memmove"},
        {"z-n>0", "memset"},
        {"rrn", "memcmp strncmp strncasecmp"},
        {"r-n>0", "memchr"},
        {"ss", "strcmp strcasecmp fnmatch strspn strcspn sscanf __isoc99_sscanf"},
        {"s", "strlen strtol strtoul strtoll strtoull strtod atoi atol atof puts"},
        {"s->0", "strchr strrchr strstr strpbrk"},
        {"ws>0", "strcpy strcat"},
        {"wsn>0", "strncpy strncat"},
        {"f", "printf vprintf"},
        {"of", "fprintf vfprintf"},
        {"wf", "sprintf vsprintf"},
        {"wnf", "snprintf vsnprintf"},
        {"ps", "fopen fopen64"},
        {"p", "open open64 opendir stat lstat access dlopen"},
        {"P", "creat unlink remove mkdir rmdir chdir chmod mkstemp system popen"},
        {"PP", "rename link symlink"},
        {"wnni", "fread"},
        {"wni", "fgets"},
        {"i", "fgetc getc getc_unlocked fscanf __isoc99_fscanf"},
        {"iwn", "read pread pread64"},
        {"rnno", "fwrite"},
        {"so", "fputs"},
        {"-o", "fputc putc"},
        {"orn", "write pwrite"},
        {"c", "fclose close"},
        {"c>0", "fdopen"},
        {"->0", "fileno"},
    };
    std::map<std::string, std::string> by_name;
    for (const auto& [letters, names] : groups) {
      for (const std::string& name : split(names)) by_name[name] = letters;
    }
    return by_name;
  }();
  return table;
}

std::string letters_of(const CallSite& site) {
  if (site.direct) {
    const auto known = prototypes().find(replace_all(site.callee, "__builtin_", ""));
    if (known == prototypes().end()) return "";
    const bool creates = site.literals.size() > 1 && site.literals[1].find_first_of("wa") == 1;
    return known->second == "ps" && creates ? "Ps" : known->second;
  }
  // A hook may take a context first.
  const std::string name = lower(site.callee);
  const std::string context(site.arguments.size() > 1 ? 1 : 0, '-');
  if (has_text(name, "free") || has_text(name, "dealloc")) return context + "x";
  if (has_text(name, "realloc")) return site.arguments.size() > 2 ? "-xa>A" : "xa>A";
  return has_text(name, "alloc") ? context + "a>A" : "";
}

}  // namespace

bool is_known_outside(const std::string& function) {
  return prototypes().contains(function);
}

void apply_outside_call(const CallSite& site, ValueGraph& graph) {
  const std::string letters = letters_of(site);
  const size_t count = std::min({letters.find('>'), letters.size(), site.arguments.size()});
  for (size_t i = 0; i < count; ++i) graph.use(site.arguments[i], kLetters.at(letters[i]));
  if (letters.ends_with(">A")) {
    graph[site.result].origins.allocated = true;
  } else if (letters.ends_with(">0") && count > 0) {
    graph.flow(site.arguments[0], site.result);
  } else if (site.targets.empty()) {
    graph[site.result].origins.computed = true;
  }
  if (!site.direct || !has_text(site.callee, "cmp") || count < 2) return;
  for (size_t side = 0; side < 2; ++side) {
    for (const Value& value : site.arguments[side]) {
      if (value.depth != kSelf) continue;
      ++graph[value.slot].comparisons[kPointee];
      if (value.exact && !site.literals[1 - side].empty())
        graph[value.slot].equal_to.insert(site.literals[1 - side]);
    }
  }
}

}  // namespace lorimer::facts
