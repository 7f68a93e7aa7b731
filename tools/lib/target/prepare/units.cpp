#include "target/prepare/units.h"

#include <set>

#include "base/json.h"
#include "base/process.h"
#include "target/prepare/build.h"
#include "target/prepare/file_kinds.h"

namespace lorimer::prepare {
namespace {

using project::Variant;

bool is_input(const std::string& argument) {
  static const Strings extensions = split(".c .cc .cpp .cxx .S .s");
  return !argument.starts_with("-") && contains(extensions, Path(argument).extension().string());
}

/// The call without its inputs, its outputs and the linker's options.
Strings compile_options(const CompilerCall& call) {
  static const Strings with_value = split("-o -MF -MT -MQ");
  static const Strings alone = split("-c -MD -MMD -MP");
  Strings options;
  for (size_t index = 0; index < call.arguments.size(); ++index) {
    const std::string& argument = call.arguments[index];
    if (contains(with_value, argument)) {
      ++index;
    } else if (!contains(alone, argument) && !is_input(argument) && !argument.starts_with("-Wp,-M") &&
               !argument.starts_with("-MF") && !argument.starts_with("-MT")) {
      options.push_back(argument);
    }
  }
  return options;
}

std::set<std::string> marks_in(const std::string& objects) {
  std::set<std::string> ids;
  for (size_t at = objects.find(kCallMark); at != std::string::npos; at = objects.find(kCallMark, at)) {
    at += kCallMark.size();
    ids.insert(objects.substr(at, objects.find_first_not_of("0123456789-", at) - at));
  }
  return ids;
}

/// The members of an archive that hold code from a C or C++ file, and no symbol that starts with `sign`.
Strings blind_members(const Path& archive, std::string_view sign) {
  struct Member {
    bool from_source = false;
    bool has_code = false;
    bool instrumented = false;
  };
  std::map<std::string, Member> members;
  std::string name;
  for (const std::string& line : lines_of(run_checked({.arguments = {"nm", "-a", "-P", archive}}).out)) {
    const Strings words = split(line);
    if (line.ends_with(":")) {
      name = line.substr(line.rfind('[') + 1, line.size() - line.rfind('[') - 3);
    } else if (words.size() >= 2) {
      Member& member = members[name];
      member.from_source |= words[1] == "a" && is_source(words[0], true);
      member.has_code |= words[1] == "T";
      member.instrumented |= has_text(words[0], sign);
    }
  }
  Strings blind;
  for (const auto& [member_name, member] : members) {
    if (member.from_source && member.has_code && !member.instrumented) blind.push_back(member_name);
  }
  return blind;
}

}  // namespace

Path CompilerCall::output() const {
  const auto option = std::find(arguments.begin(), arguments.end(), "-o");
  return arguments.end() - option < 2 ? Path() : (folder / option[1]).lexically_normal();
}

bool CompilerCall::links() const {
  static const Strings earlier_stops = split("-c -E -S -M -MM -r -fsyntax-only");
  return std::find_first_of(arguments.begin(), arguments.end(), earlier_stops.begin(), earlier_stops.end()) ==
         arguments.end();
}

std::vector<Path> CompilerCall::sources() const {
  std::vector<Path> files;
  for (const std::string& argument : arguments) {
    if (is_input(argument) && is_source(argument, true))
      files.push_back((folder / argument).lexically_normal());
  }
  return files;
}

std::vector<CompilerCall> compiler_calls(const project::Layout& layout) {
  std::vector<CompilerCall> calls;
  for (const Path& file : files_below(calls_folder(layout))) {
    const Strings words = split(read_file(file), std::string_view("\0", 1));
    calls.push_back({file.filename(), words.at(0), {words.begin() + 1, words.end()}});
  }
  return calls;
}

std::vector<Unit> load_units(const project::Layout& layout) {
  return parse_json(read_file(layout.compile_commands()));
}

std::vector<Unit> units_in(const project::Layout& layout, const std::vector<CompilerCall>& calls,
                           const Strings& libraries) {
  std::vector<Unit> units;
  std::set<Path> seen;
  for (const std::string& library : libraries) {
    const std::string objects =
        run_checked({.arguments = {"ar", "p", layout.tree(Variant::kAddress) / library}}).out;
    const std::set<std::string> ids = marks_in(objects);
    for (const CompilerCall& call : calls) {
      if (!ids.contains(call.id)) continue;
      const std::vector<Path> files = call.sources();
      for (const Path& file : files) {
        // One call may make several objects. Each names its source in its symbol table.
        if (files.size() > 1 && !has_text(objects, file.filename().string() + '\0')) continue;
        if (!fs::exists(file) || !seen.insert(file).second) continue;
        Unit unit = {call.folder, file, {"clang"}};
        append(unit.arguments, compile_options(call));
        append(unit.arguments, {"-c", file});
        units.push_back(std::move(unit));
      }
    }
  }
  std::sort(units.begin(), units.end(), [](const Unit& a, const Unit& b) { return a.file < b.file; });
  return units;
}

void check_instrumented(const project::Layout& layout, const Strings& libraries) {
  for (const auto& [variant, sign] :
       {std::pair(Variant::kAddress, "__asan_"), std::pair(Variant::kCoverage, "__covrec_")}) {
    for (const std::string& library : libraries) {
      const Path archive = layout.tree(variant) / library;
      if (!fs::is_regular_file(archive)) {
        throw BuildFailure("{}: libraries: the build did not make {}", layout.recipe().string(), library);
      }
      const Strings blind = blind_members(archive, sign);
      if (blind.empty()) continue;
      throw BuildFailure(
          "{}: not instrumented, so a fuzzer would be blind in: {}\n"
          "The build must compile them with $CC, not reuse old objects or call a compiler by its full path.",
          archive.string(), join(blind, " "));
    }
  }
}

}  // namespace lorimer::prepare
