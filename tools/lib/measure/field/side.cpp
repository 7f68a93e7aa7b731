#include "measure/field/side.h"

#include <future>

#include "base/json.h"
#include "prove/coverage/profile.h"
#include "ship/fuzzing/fuzzer.h"
#include "target/prepare/file_kinds.h"

namespace lorimer::field {
namespace {

std::string fingerprint_of(const Contender& contender, const Allowance& allowance) {
  std::string listing = fmt::format("{} {}\n", allowance.seconds, allowance.seed);
  for (const Path& folder : {contender.directory, contender.source}) {
    for (const Path& file : prepare::relative_files(folder))
      listing += fmt::format("{} {}\n", fingerprint(read_file(folder / file)), file.string());
  }
  return fingerprint(listing);
}

std::vector<ossfuzz::Target> build(const Contender& contender, ossfuzz::Sanitizer sanitizer) {
  std::vector<ossfuzz::Target> targets =
      ossfuzz::build({.directory = contender.directory,
                      .project = contender.project,
                      .source = contender.source,
                      .folder = contender.folder / "builds" / name_of(sanitizer),
                      .sanitizer = sanitizer});
  if (targets.empty()) throw Error("{}: build.sh made no fuzz target", contender.directory.string());
  return targets;
}

Side fuzz_targets(const Contender& contender, const Allowance& allowance) {
  const std::vector<ossfuzz::Target> targets = build(contender, ossfuzz::Sanitizer::kAddress);
  Side side;
  for (const ossfuzz::Target& target : targets) {
    const fuzzing::SessionLayout folder = contender.session(target.name);
    try {
      fuzzing::fuzz({.folder = folder,
                     .target = target,
                     .cpu_seconds = allowance.seconds / static_cast<double>(targets.size()),
                     .seed = allowance.seed});
    } catch (const Error& error) {
      side.failure = fmt::format("{}: {}", target.name, error.what());
    }
    const fuzzing::Progress progress = fuzzing::progress_in(folder);
    side.targets.push_back(target.name);
    side.seconds += progress.seconds;
    side.executions += progress.executions;
    side.crashing_inputs += static_cast<int>(failing_inputs(contender, target.name).size());
  }
  return side;
}

coverage::Measured replay_finds(const Contender& contender) {
  coverage::Profile profile;
  std::vector<Path> executables;
  for (const ossfuzz::Target& target : build(contender, ossfuzz::Sanitizer::kCoverage)) {
    profile.replay(target.executable, files_below(contender.session(target.name).found()));
    executables.push_back(target.executable);
  }
  const Path out = executables.front().parent_path();
  return profile.read(executables, {.source_root = out.parent_path() / "src" / contender.project});
}

Fuzzed fuzz_or_recall(const Contender& contender, const Allowance& allowance) {
  const Path& folder = contender.folder;
  const std::string wanted = fingerprint_of(contender, allowance);
  if (!fs::exists(folder / "fingerprint") || read_file(folder / "fingerprint") != wanted) {
    fs::remove_all(folder);
    write_file(folder / "fingerprint", wanted);
  }
  if (!fs::exists(folder / "side.json")) {
    say("{}: fuzzing the {} side", contender.project, folder.filename().string());
    const Side side = fuzz_targets(contender, allowance);
    const coverage::Measured measured = replay_finds(contender);
    save(folder / "coverage.json", measured.project);
    coverage::save_inventory(folder / "inventory.json", measured.inventory);
    save(folder / "side.json", side);
    fs::remove_all(folder / "builds");
  }
  return {load<Side>(folder / "side.json"),
          {load<coverage::Coverage>(folder / "coverage.json"),
           coverage::load_inventory(folder / "inventory.json")}};
}

Fuzzed measure(const Contender& contender, const Allowance& allowance, const Strings& clients) {
  Fuzzed fuzzed;
  try {
    if (!contender.directory.empty()) fuzzed = fuzz_or_recall(contender, allowance);
  } catch (const std::exception& error) {
    fuzzed.side.failure = error.what();
  }
  const std::set<std::string>& reached = fuzzed.measured.project.branches.reached;
  for (const auto& [key, function] : fuzzed.measured.inventory) {
    if (prepare::in_client_folder(function.file) || contains(clients, function.file)) continue;
    for (const std::string& branch : function.branches)
      fuzzed.side.branches += reached.contains(branch) ? 1 : 0;
  }
  return fuzzed;
}

}  // namespace

Allowance allowance_from(const Arguments& arguments) {
  const double seconds = parse_duration(arguments.text("duration"));
  if (seconds < 1) throw UsageError("the duration must be at least 1s");
  return {seconds, arguments.number("seed")};
}

bool Fuzzed::entered(const std::string& function) const {
  return std::ranges::any_of(measured.project.functions.reached,
                             [&](const std::string& key) { return coverage::bare_name(key) == function; });
}

std::pair<Fuzzed, Fuzzed> fuzz_side_by_side(const Contender& first, const Contender& second,
                                            const Allowance& allowance, const Strings& clients) {
  std::future<Fuzzed> other = std::async(std::launch::async, measure, second, allowance, clients);
  Fuzzed one = measure(first, allowance, clients);
  return {std::move(one), other.get()};
}

std::vector<Path> failing_inputs(const Contender& contender, const std::string& target) {
  const auto fuzzer = fuzzing::make_libfuzzer(contender.session(target));
  std::vector<Path> inputs = fuzzer->crashes();
  append(inputs, fuzzer->hangs());
  return inputs;
}

}  // namespace lorimer::field
