#include "ship/fuzzing/fuzzer.h"

namespace lorimer::fuzzing {
namespace {

// libFuzzer ends at its first crash and keeps no state but its corpus, so all runs share their folders.
class LibFuzzer final : public Fuzzer {
 public:
  using Fuzzer::Fuzzer;

  Command prepare_run(const Session& session, int /*run*/, long seed) const override {
    for (const Path& folder : {corpus(), artifacts(), folder_.seeds()}) fs::create_directories(folder);
    drop_last_crash_from_corpus();

    Strings arguments;
    for (const std::string& flag : session.target.libfuzzer_flags) {
      if (!flag.starts_with("-dict=")) arguments.push_back(flag);
    }
    if (!session.target.dictionary.empty())
      arguments.push_back("-dict=" + session.target.dictionary.string());
    // One leak is a finding; stopping at each of its repeats would be the end of fuzzing.
    if (!saved_as({"leak"}).empty()) arguments.emplace_back("-detect_leaks=0");
    append(arguments, split("-reload=0 -print_funcs=0 -print_final_stats=1"));
    append(arguments, {fmt::format("-seed={}", seed),
                       fmt::format("-artifact_prefix={}/", artifacts().string()), corpus(), folder_.seeds()});
    return libfuzzer_command(session.target.executable, arguments);
  }

  std::vector<Path> queue(int /*run*/) const override { return files_below(corpus()); }

  long executions(int /*run*/) const override {
    const std::string log = read_file(folder_.log());
    for (const std::string_view label : {"\nstat::number_of_executed_units:", "\n#"}) {
      const size_t at = log.rfind(label);
      if (at != std::string::npos) return std::atol(log.c_str() + at + label.size());
    }
    return 0;
  }

  std::vector<Path> crashes() const override { return saved_as({"crash", "leak", "oom"}); }
  std::vector<Path> hangs() const override { return saved_as({"timeout"}); }

 private:
  Path corpus() const { return folder_.writable() / "corpus"; }
  Path artifacts() const { return folder_.writable() / "crashes"; }

  std::vector<Path> saved_as(const Strings& kinds) const {
    std::vector<Path> inputs = files_below(artifacts());
    std::erase_if(inputs, [&](const Path& input) {
      const std::string name = input.filename();
      return !contains(kinds, name.substr(0, name.find('-')));
    });
    return inputs;
  }

  /// A seed that crashes would end every run before it began. The last run's log names its crash.
  void drop_last_crash_from_corpus() const {
    constexpr std::string_view kLabel = "Test unit written to ";
    const std::string log = fs::exists(folder_.log()) ? read_file(folder_.log()) : "";
    const size_t label = log.rfind(kLabel);
    if (label == std::string::npos) return;
    const Path saved = artifacts() / Path(lines_of(log.substr(label)).front()).filename();
    if (!fs::is_regular_file(saved)) return;
    const std::string crash = read_file(saved);
    for (const Path& folder : {corpus(), folder_.seeds()}) {
      for (const Path& input : files_below(folder)) {
        if (fs::file_size(input) == crash.size() && read_file(input) == crash) fs::remove(input);
      }
    }
  }
};

}  // namespace

Command libfuzzer_command(const Path& executable, const Strings& arguments) {
  Command command = {
      .arguments = {executable, ossfuzz::kMemoryLimit, ossfuzz::kTimeLimit, "-close_fd_mask=3"},
      .environment = {{"ASAN_OPTIONS",
                       "symbolize=0:handle_abort=1:handle_sigill=1:allocator_may_return_null=1:"
                       "detect_stack_use_after_return=1:quarantine_size_mb=10"}}};
  append(command.arguments, arguments);
  return command;
}

std::unique_ptr<Fuzzer> make_libfuzzer(const SessionLayout& folder) {
  return std::make_unique<LibFuzzer>(folder);
}

}  // namespace lorimer::fuzzing
