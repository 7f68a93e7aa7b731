#include "learn/traces/builder.h"

#include "base/json.h"
#include "base/sandbox.h"
#include "learn/traces/client_text.h"
#include "prove/trial/runtime/chance.h"
#include "target/prepare/c_text.h"
#include "target/prepare/file_kinds.h"
#include "target/prepare/linking.h"
#include "target/project/flags.h"

namespace lorimer::traces {
namespace {

constexpr size_t kMostFiles = 24;
constexpr int kCompilations = 4;
constexpr long kCostOfFile = 70;
constexpr long kBytesPerCost = 500;
constexpr long kCostOfLink = 150;

/// What the recorder stands in for.
constexpr std::string_view kWorld =
    "clock clock_gettime gettimeofday sleep mkstemp mkstemp64 mkdtemp tmpnam fopen fopen64 open open64 "
    "stat stat64 lstat lstat64 fstat fstat64 " LORIMER_CHANCE;

/// How many folders two paths share; more for the same file.
long nearness(const Path& first, const Path& second) {
  const auto [left, right] = std::mismatch(first.begin(), first.end(), second.begin(), second.end());
  return 2 * std::distance(first.begin(), left) - (std::distance(right, second.end()) > 1 ? 1 : 0);
}

std::string nearest(const Strings& files, const std::string& source) {
  const auto best =
      std::ranges::max_element(files, {}, [&](const Path& file) { return nearness(source, file); });
  return best == files.end() ? "" : *best;
}

/// The options that decide what the preprocessor sees, with absolute paths. Assertions often hold calls.
Strings preprocessor_options(const prepare::CompilerCall& call) {
  Strings options;
  for (size_t index = 0; index < call.arguments.size(); ++index) {
    const std::string& argument = call.arguments[index];
    for (const std::string option : {"-I", "-isystem", "-iquote", "-include", "-D", "-U", "-std="}) {
      if (!argument.starts_with(option) || argument == "-DNDEBUG") continue;
      const bool apart = argument == option && index + 1 < call.arguments.size();
      const std::string value = apart ? call.arguments[++index] : argument.substr(option.size());
      const bool is_path = lower(option).starts_with("-i") && fs::exists(call.folder / value);
      options.push_back(option + (is_path ? (call.folder / value).string() : value));
    }
  }
  return options;
}

std::string first_error(const Outcome& outcome) {
  for (const std::string& line : lines_of(outcome.err)) {
    if (const size_t at = line.find("error: "); at != std::string::npos) return line.substr(at + 7);
  }
  return fmt::format("the compiler ended with status {}", outcome.status);
}

}  // namespace

Builder::Builder(const project::Layout& layout, const project::Project& project, const facts::Facts& facts,
                 Path folder)
    : layout_(layout),
      tree_(fs::weakly_canonical(layout.tree(project::Variant::kAddress))),
      project_(project),
      facts_(facts),
      folder_(std::move(folder)),
      wrappers_(std::async(std::launch::deferred,
                           [this] { return compile_wrappers(layout_, project_, facts_, folder_); })) {
  fs::create_directories(folder_);
  // The build's own calls are gone once scratch/ is cleared.
  std::set<Path> library;
  for (const auto& unit : prepare::load_units(layout)) {
    library.insert(unit.file);
    calls_.push_back({"", unit.directory, unit.arguments});
  }
  append(calls_, prepare::compiler_calls(layout));
  for (const prepare::CompilerCall& call : calls_) {
    for (const std::string& argument : call.arguments) {
      if (argument.starts_with("-l") && argument.size() > 2) libraries_.insert(argument);
    }
  }
  for (const Path& file : prepare::relative_files(tree_)) {
    if (prepare::is_off_limits(file)) continue;
    if (file.extension() == ".h") headers_.push_back(file);
    if (!prepare::is_source(file, project.has_cxx) || library.contains(tree_ / file)) continue;
    const std::string code = read_file(tree_ / file);
    if (prepare::defines_main(code) || prepare::is_harness(code)) continue;
    for (const std::string& name : defined_names(code)) definers_[name].push_back(file);
  }
}

std::string Builder::definer_of(const std::string& name, const std::string& source) const {
  const auto files = definers_.find(name);
  if (files == definers_.end() || name == "main" || facts_.code.contains(name)) return "";
  return nearest(files->second, source);
}

/// As the build compiled it, or else the file nearest to it.
Strings Builder::flags_for(const Path& file) const {
  Strings flags;
  std::pair<long, Strings> best;
  for (const prepare::CompilerCall& call : calls_) {
    for (const Path& other : call.sources()) {
      // The options settle a tie, since the order of a parallel build is chance.
      const long score = nearness(file, other);
      if (prepare::is_cxx_source(file) == prepare::is_cxx_source(other) && score >= best.first)
        best = std::max(best, std::pair(score, preprocessor_options(call)));
    }
  }
  append(flags, best.second);
  append(flags, project::client_flags(project_, tree_));
  append(flags, project::base_flags());
  // The pattern shows the recorder what was never set, and keeps old addresses out of it.
  append(flags, split("-O0 -g0 -w -fcommon -fno-caret-diagnostics -fsanitize=address "
                      "-fsanitize-coverage=func,trace-cmp,no-prune "
                      "-ftrivial-auto-var-init=pattern -c"));
  return flags;
}

/// A flag that the project's own way to build its tests would have given.
std::string Builder::remedy_for(const std::string& error, const std::string& source) const {
  const Strings pieces = split(" " + error, "'");
  if (pieces.size() < 2) return "";
  const std::string& name = pieces[1];
  if (error.starts_with("use of undeclared identifier") && lower(name) != name) return "-D" + name + "=\".\"";
  if (!has_text(error, "file not found")) return "";
  Strings folders;
  for (const std::string& header : headers_) {
    if (("/" + header).ends_with("/" + name)) folders.push_back(header);
  }
  const std::string header = nearest(folders, source);
  return header.empty() ? ""
                        : "-idirafter" + (tree_ / header.substr(0, header.size() - name.size())).string();
}

Builder::Object Builder::compile(const std::string& source) {
  Object object = {folder_ / (fingerprint(source) + ".o")};
  const Path file = fs::exists(tree_ / source) ? tree_ / source : layout_.source() / source;
  Command command = {.arguments = {"clang", "-o", object.file, file}, .deadline = 120};
  append(command.arguments, flags_for(file));
  for (int attempt = 1;; ++attempt) {
    cost_ += kCostOfFile;
    const Outcome outcome = run(sandboxed(command, {folder_}));
    if (outcome.ok()) break;
    const std::string remedy = remedy_for(first_error(outcome), source);
    if (remedy.empty() || attempt == kCompilations)
      return {.problem = "does not compile: " + first_error(outcome)};
    command.arguments.push_back(remedy);
  }
  cost_ += static_cast<long>(fs::file_size(file)) / kBytesPerCost;
  for (const std::string& line : lines_of(run({.arguments = {"nm", "-g", "-P", object.file}}).out)) {
    const Strings words = split(line);
    if (words.size() >= 2 && words[1] == "U") object.needed.push_back(words[0]);
    if (words.size() >= 2 && words[1] != "U") object.defined.insert(words[0]);
  }
  return object;
}

const Builder::Object& Builder::object_of(const std::string& source) {
  std::unique_lock lock(mutex_);
  std::shared_future<Object>& object = objects_[source];
  if (!object.valid()) object = std::async(std::launch::deferred, [this, source] { return compile(source); });
  lock.unlock();
  return object.get();
}

/// The -l options for the names that a link left undefined, since a build need not link its clients.
Strings Builder::libraries_for(const std::string& warnings) const {
  constexpr std::string_view kComplaint = "undefined symbol: ";
  std::set<std::string> own;
  for (const facts::Function& function : facts_.functions) own.insert(function.name);
  std::set<std::string> missing;
  for (const std::string& line : lines_of(warnings)) {
    const size_t at = line.find(kComplaint);
    const std::string name = at == std::string::npos ? "" : line.substr(at + kComplaint.size());
    if (!name.empty() && !own.contains(name)) missing.insert(name);
  }
  const Strings providers = missing.empty() ? Strings() : prepare::shared_providers(missing);
  // An installed copy of the project would be handed objects that are not its own.
  const Strings copies = providers.empty() ? Strings() : prepare::shared_providers(own);
  Strings options;
  for (const std::string& library : providers) {
    if (!contains(copies, library)) options.push_back("-l" + library.substr(3));
  }
  return options;
}

Built Builder::link(const std::string& source, const Strings& objects) {
  const Wrappers& wrappers = wrappers_.get();
  const Path program = folder_ / fingerprint(source) / Path(source).stem();
  fs::create_directories(program.parent_path());
  // A client may hold a copy of the library, and may never reach a function that is missing.
  Command command = {
      .arguments =
          split("clang -fsanitize=address -no-pie -fuse-ld=lld -Wl,--threads=1,-O0,--build-id=none,-s "
                "-Wl,--allow-multiple-definition,--unresolved-symbols=ignore-in-shared-libs "
                "-Wl,--warn-unresolved-symbols,--no-demangle,-z,lazy -o"),
      .deadline = 120};
  Strings& arguments = command.arguments;
  arguments.push_back(program);
  append(arguments, objects);
  append(arguments, {wrappers.object, "-Wl,--whole-archive", resource("build/lib/liblorimer-recorder.a"),
                     "-Wl,--no-whole-archive"});
  append(arguments, project::link_arguments(project_, tree_));
  for (const Strings& names : {split(kWorld), wrappers.symbols}) {
    for (const std::string& name : names) arguments.push_back("-Wl,--wrap=" + name);
  }
  cost_ += kCostOfLink;
  arguments.emplace_back("-Wl,--as-needed");
  arguments.insert(arguments.end(), libraries_.begin(), libraries_.end());
  Outcome outcome = run(sandboxed(command, {folder_}));
  // Those that the project makes itself are not found.
  const auto is_missing = [&](const std::string& argument) {
    return has_text(outcome.err, "unable to find library " + argument + "\n");
  };
  if (std::erase_if(arguments, is_missing) > 0) outcome = run(sandboxed(command, {folder_}));
  if (const Strings more = libraries_for(outcome.err); !more.empty()) {
    append(arguments, more);
    outcome = run(sandboxed(command, {folder_}));
  }
  return outcome.ok() ? Built{program} : Built{.problem = "does not link: " + first_error(outcome)};
}

Built Builder::build(const std::string& source) {
  if (const Object& main = object_of(source); !main.problem.empty()) return {.problem = main.problem};
  if (!object_of(source).defined.contains("main")) return {.problem = "has no main() in this build"};
  Strings sources = {source};
  Strings objects;
  std::set<std::string> defined;
  for (size_t index = 0; index < sources.size(); ++index) {
    const Object& object = object_of(sources[index]);
    if (!object.problem.empty() || (index > 0 && object.defined.contains("main"))) continue;
    objects.push_back(object.file);
    defined.insert(object.defined.begin(), object.defined.end());
    for (const std::string& name : object.needed) {
      const std::string file = defined.contains(name) ? "" : definer_of(name, source);
      if (!file.empty() && sources.size() < kMostFiles) add_once(sources, file);
    }
  }
  try {
    Built built = link(source, objects);
    built.holds_library =
        std::ranges::any_of(defined, [&](const std::string& name) { return facts_.find(name) != nullptr; });
    return built;
  } catch (const Error& error) {
    return {.problem = lines_of(error.what()).at(0)};
  }
}

}  // namespace lorimer::traces
