#include "write/plan/scaffolding.h"

#include <map>
#include <set>

#include "base/files.h"
#include "learn/facts/facts.h"

namespace lorimer::plan {
namespace {

// More choices than this would mostly be mutated in vain.
constexpr int kLongestTrailer = 48;
constexpr int kBytesForRepeats = 16;

struct Part {
  Strings names;
  std::string code;
  /// Statements for the entry point, before and after the harness's own work.
  std::string start;
  std::string finish;
  Strings includes;
};

std::vector<Part> read_parts() {
  std::vector<Part> parts;
  for (const std::string& line : lines_of(read_file(resource("oss-fuzz-templates/harness.part")))) {
    const std::string rest = line.substr(line.find(':') + 1);
    if (line.starts_with("//part:")) {
      parts.push_back({split(rest)});
    } else if (parts.empty()) {
      continue;
    } else if (line.starts_with("//start:")) {
      parts.back().start += rest + "\n";
    } else if (line.starts_with("//finish:")) {
      parts.back().finish += rest + "\n";
    } else if (line.starts_with("#include")) {
      parts.back().includes.push_back(line);
    } else {
      parts.back().code += line + "\n";
    }
  }
  return parts;
}

const std::vector<Part>& parts() {
  static const std::vector<Part> all = read_parts();
  return all;
}

/// A part uses only those before it, so one pass from the end finds all that are needed.
std::vector<const Part*> parts_for(const std::string& code) {
  Strings names = facts::identifiers_in(code);

  std::vector<const Part*> needed;
  for (size_t index = parts().size(); index-- > 0;) {
    const Part* part = &parts()[index];
    if (std::ranges::find_first_of(names, part->names) == names.end()) continue;
    needed.insert(needed.begin(), part);
    append(names, facts::identifiers_in(part->code + part->start + part->finish));
  }
  return needed;
}

std::string opening(const Frame& frame) {
  std::string text;
  for (const std::string& line : lines_of(read_file(resource("oss-fuzz-templates/licence.txt"))))
    text += "//" + line.substr(1) + "\n";
  text += "\n";
  for (const std::string& paragraph : frame.comment)
    text += fmt::format("{}// {}\n", &paragraph == frame.comment.data() ? "" : "//\n", paragraph);
  return text;
}

std::string entry_point(const Frame& frame, const std::vector<const Part*>& needed) {
  std::string start;
  std::string finish;
  for (const Part* part : needed) {
    start += part->start;
    finish.insert(0, part->finish);
  }
  return fmt::format(
      "int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {{\n{}{}run(input);\n{}return 0;\n}}\n",
      frame.trailer > 0 ? "// An input too short for a trailer is all document.\n"
                          "FuzzBytes input = {data, size < FUZZ_TRAILER ? size : size - FUZZ_TRAILER};\n"
                        : "FuzzBytes input = {data, size};\n",
      start, finish);
}

}  // namespace

std::string scaffold(const Frame& frame, const std::string& code) {
  const std::vector<const Part*> needed = parts_for(code);
  std::set<std::string> includes;
  for (const std::string& name : split("stddef stdint stdio stdlib string"))
    includes.insert("#include <" + name + ".h>");
  std::string helpers;
  for (const Part* part : needed) {
    includes.insert(part->includes.begin(), part->includes.end());
    helpers += part->code;
  }
  std::string text = opening(frame) + "\n";
  text += "#ifndef _GNU_SOURCE\n#define _GNU_SOURCE\n#endif\n";
  text += join({includes.begin(), includes.end()}, "\n") + "\n\n";
  for (const std::string& header : frame.headers) text += fmt::format("#include \"{}\"\n", header);
  if (frame.trailer > 0) text += fmt::format("\n#define FUZZ_TRAILER {}\n", frame.trailer);
  text += "\n" + helpers + "\n" + code + "\n";
  return has_text(code, " run(FuzzBytes ") ? text + entry_point(frame, needed) : text;
}

int trailer_for(const std::string& code) {
  static const std::map<std::string, int> eighths = {{"fuzz_choose", 8},
                                                     {"FUZZ_ONE_OF", 8},
                                                     {"FUZZ_TEXT_OF", 8},
                                                     {"fuzz_number", 8},
                                                     {"fuzz_real", 8},
                                                     {"FUZZ_ANY_OF", 16},
                                                     {"fuzz_capacity", 8},
                                                     {"fuzz_chunk_size", 8},
                                                     {"fuzz_flag", 1},
                                                     {"fuzz_reply", 2},
                                                     {"fuzz_steps", 8 * kBytesForRepeats}};
  int needed = 0;
  for (const std::string& name : facts::identifiers_in(code)) {
    if (const auto found = eighths.find(name); found != eighths.end()) needed += found->second;
  }
  return std::min((needed + 7) / 8 + (has_text(code, "fuzz_reply") ? 1 : 0), kLongestTrailer);
}

}  // namespace lorimer::plan
