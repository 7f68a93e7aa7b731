#include "ship/fuzzing/fuzzer.h"

namespace lorimer::fuzzing {
namespace {

/// The value of "key:value" in an entry's name, such as "id:000007,src:000002,op:havoc,+cov".
std::string name_field(const Path& entry, const std::string& key) {
  for (const std::string& field : split(entry.filename().string(), ",")) {
    if (field.starts_with(key + ":")) return field.substr(key.size() + 1);
  }
  return "";
}

class Afl final : public Fuzzer {
 public:
  using Fuzzer::Fuzzer;

  Command prepare_run(const Session& session, int run, long seed) const override {
    // AFL++ does not start without a seed that is not empty and does not crash.
    const std::vector<Path> inputs = files_below(folder_.found());
    if ((run > 1 && progress_in(folder_).executions == 0) ||
        std::all_of(inputs.begin(), inputs.end(), [](const Path& input) { return fs::is_empty(input); })) {
      write_file(folder_.found() / "0-placeholder", "\n");
    }
    // The limits are those of OSS-Fuzz.
    Strings arguments = {"afl-fuzz",           "-i", folder_.found(), "-o", folder_.run(run), "-s",
                         std::to_string(seed), "-m", "none",          "-t", "5000+"};
    if (!session.cmplog.empty()) append(arguments, {"-c", session.cmplog});
    if (!session.target.dictionary.empty()) append(arguments, {"-x", session.target.dictionary});
    for (const std::string& flag : session.target.libfuzzer_flags) {
      const std::string value = flag.substr(flag.find('=') + 1);
      if (flag.starts_with("-max_len=") && value != "0") append(arguments, {"-G", value});
    }
    append(arguments, {"--", session.target.executable});

    Environment environment = session.environment;
    for (const char* const name :
         {"AFL_SKIP_CPUFREQ", "AFL_I_DONT_CARE_ABOUT_MISSING_CRASHES", "AFL_NO_AFFINITY", "AFL_NO_UI",
          "AFL_IGNORE_UNKNOWN_ENVS", "AFL_FAST_CAL"}) {
      environment[name] = "1";
    }
    environment["AFL_FORKSRV_INIT_TMOUT"] = "30000";
    return {.arguments = arguments, .environment = environment};
  }

  std::vector<Path> queue(int run) const override { return entries(run, "queue"); }

  long executions(int run) const override {
    const Path statistics = folder_.run(run) / "default" / "fuzzer_stats";
    if (!fs::exists(statistics)) return 0;
    const Strings words = split(read_file(statistics), " :\n");
    const auto key = std::find(words.begin(), words.end(), "execs_done");
    return words.end() - key < 2 ? 0 : std::atol((key + 1)->c_str());
  }

  std::vector<Path> crashes() const override { return entries_of_all_runs("crashes"); }
  std::vector<Path> hangs() const override { return entries_of_all_runs("hangs"); }

  std::map<std::string, int> finds_by_source() const override {
    std::map<std::string, int> counts;
    for (const Path& entry : entries_of_all_runs("queue")) ++counts[name_field(entry, "op")];
    return counts;
  }

 private:
  std::vector<Path> entries(int run, const Path& kind) const {
    std::vector<Path> found;
    std::error_code not_made_yet;
    for (const Path& entry : fs::directory_iterator(folder_.run(run) / "default" / kind, not_made_yet)) {
      if (!name_field(entry, "id").empty() && name_field(entry, "orig").empty()) found.push_back(entry);
    }
    return found;
  }

  std::vector<Path> entries_of_all_runs(const Path& kind) const {
    std::vector<Path> found;
    for (int run = progress_in(folder_).runs; run > 0; --run) append(found, entries(run, kind));
    return found;
  }
};

}  // namespace

std::unique_ptr<Fuzzer> make_afl(const SessionLayout& folder) {
  return std::make_unique<Afl>(folder);
}

}  // namespace lorimer::fuzzing
