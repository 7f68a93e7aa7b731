// Writing an OSS-Fuzz project directory, and building one as OSS-Fuzz would, without Docker.
#pragma once

#include "prove/harness/description.h"
#include "target/project/project.h"

namespace lorimer::ossfuzz {

/// What OSS-Fuzz's runner allows one input, as libFuzzer's flags.
inline constexpr const char* kMemoryLimit = "-rss_limit_mb=2560";
inline constexpr const char* kTimeLimit = "-timeout=25";

class Speller;

/// Seeds, by the name of their target.
struct Seeds {
  const Speller* speller = nullptr;
  std::map<std::string, Strings> of;
};

/// Writes the directory for these proven harnesses of a prepared project, whole or not at all. It holds
/// each one's <target>.c, <target>.json (its harness.json) and dictionary, and the list of their seeds.
void write_directory(const project::Layout& layout, const std::vector<project::HarnessLayout>& harnesses,
                     const Path& directory, const Seeds& seeds = {});

/// Writes a directory whose build.sh builds the harnesses that ship with the project, with their seeds
/// and dictionaries. Returns false if there are none.
bool write_baseline_directory(const project::Layout& layout, const Path& directory);

enum class Engine { kLibFuzzer, kAfl };
LORIMER_NAMES(Engine, "libfuzzer", "afl")

enum class Sanitizer { kAddress, kUndefined, kCoverage, kMemory };
LORIMER_NAMES(Sanitizer, "address", "undefined", "coverage", "memory")

struct BuildRequest {
  /// Any OSS-Fuzz project directory.
  Path directory;
  std::string project;
  /// Copied to $SRC/<project>.
  Path source;
  /// Emptied, then given src/ ($SRC), work/, out/ ($OUT) and build.log.
  Path folder;
  Engine engine = Engine::kLibFuzzer;
  Sanitizer sanitizer = Sanitizer::kAddress;
  /// AFL++'s second binary, which logs comparisons.
  bool cmplog = false;
  /// Added to CFLAGS and CXXFLAGS.
  Strings extra_flags;
  /// A coverage build keeps its counts through a crash. OSS-Fuzz's does not, and clang 9 cannot.
  bool counts_survive = true;
};

/// A fuzz target in $OUT. The paths beside it are empty where there is no such file.
struct Target {
  std::string name;
  Path executable;
  Path seed_archive;
  Path dictionary;
  /// From the [libfuzzer] section of its .options file, as -key=value.
  Strings libfuzzer_flags;
};

/// Runs build.sh in a clean $SRC with OSS-Fuzz's environment. A coverage build of one of Lorimer's
/// directories counts all of the project's libraries and nothing else, whatever the harnesses.
std::vector<Target> build(const BuildRequest& request);

/// The same in a folder where the commands `done` of build.sh have been run already. Those before them get
/// the untouched sources, and must only read them.
std::vector<Target> build_on(const BuildRequest& request, const std::string& done);

/// Whether all code but the C library's is the project's own, which MemorySanitizer needs.
bool is_self_contained(const project::Project& project);

std::vector<Target> targets_in(const Path& out);

/// Unpacks the target's seeds, if it has any, flat into `folder`.
void unpack_seeds(const Target& target, const Path& folder);

}  // namespace lorimer::ossfuzz
