#include "prove/seeds/pool.h"

#include <set>

#include "base/json.h"
#include "learn/traces/traces.h"
#include "prove/seeds/literals.h"
#include "prove/seeds/scripts.h"
#include "target/prepare/file_kinds.h"

namespace lorimer::seeds {
namespace {

constexpr size_t kLongestSample = 128 << 10;
/// Of a longer sample, this much of the beginning is kept.
constexpr size_t kCutSample = 8 << 10;
constexpr size_t kLongestFileRead = 16 << 20;
constexpr size_t kCandidatesOfOneKind = 2500;
constexpr size_t kPoolBytes = 24 << 20;

struct Entry {
  std::string file;
  Kind kind = Kind::kSample;
  std::string origin;
  LORIMER_FIELDS(file, kind, origin)
};

struct Index {
  std::vector<Entry> candidates;
  LORIMER_FIELDS(candidates)
};

Path index_file(const Path& folder) {
  return folder / "index.json";
}

class Collector {
 public:
  explicit Collector(Path source) : source_(std::move(source)) {}

  void add_sample(const std::string& origin) {
    std::string bytes = read(origin);
    if (origin.ends_with(".uu")) bytes = uudecode(bytes);
    if (bytes.size() <= kLongestSample) return add(Kind::kSample, origin, {bytes});
    add(Kind::kCutSample, origin, {bytes.substr(0, kCutSample)});
  }

  void add_literals(const std::string& origin) { add(Kind::kLiteral, origin, literals_in(read(origin))); }
  void add_cases(const std::string& origin) { add(Kind::kScriptCase, origin, cases_in(read(origin))); }

  /// Each function stands for a file.
  void add_recorded(const project::Layout& layout) {
    std::map<std::pair<bool, std::string>, Strings> documents;
    for (const traces::Document& document : traces::load_traces(layout.traces()).documents) {
      const Path file = layout.recorded() / document.file;
      if (fs::exists(file)) documents[{!document.written, document.function}].push_back(read_file(file));
    }
    for (const auto& [owner, pieces] : documents) add(Kind::kRecorded, owner.second, pieces);
  }

  /// Takes the kinds in turn, and within a kind the files in turn, so that any beginning is a fair share.
  Pool in_fair_order() && {
    std::array<std::vector<Ranked>, value_names(Kind()).size()> kinds;
    for (Ranked& ranked : ranked_)
      kinds.at(static_cast<size_t>(ranked.candidate.kind)).push_back(std::move(ranked));
    for (std::vector<Ranked>& kind : kinds) {
      std::ranges::stable_sort(kind, {}, [](const Ranked& one) { return one.candidate.bytes.size(); });
      // A few files of the right format may lie among thousands of another.
      std::map<Path, size_t> counts;
      for (Ranked& one : kind) {
        if (one.candidate.kind == Kind::kSample) one.turn = counts[Path(one.candidate.origin).extension()]++;
      }
      std::ranges::stable_sort(kind, {}, &Ranked::turn);
    }
    Pool pool;
    size_t bytes = 0;
    for (size_t place = 0; place < kCandidatesOfOneKind; ++place) {
      for (std::vector<Ranked>& kind : kinds) {
        if (place >= kind.size() || bytes + kind[place].candidate.bytes.size() > kPoolBytes) continue;
        bytes += kind[place].candidate.bytes.size();
        pool.push_back(std::move(kind[place].candidate));
      }
    }
    return pool;
  }

 private:
  struct Ranked {
    /// Its place among those of its file, or of its extension.
    size_t turn = 0;
    Candidate candidate;
  };

  std::string read(const std::string& origin) const {
    const Path file = source_ / origin;
    return fs::is_regular_file(file) && fs::file_size(file) <= kLongestFileRead ? read_file(file) : "";
  }

  void add(Kind kind, const std::string& origin, const Strings& pieces) {
    size_t turn = 0;
    for (const std::string& bytes : pieces) {
      if (bytes.empty() || bytes.size() > kLongestSample || !seen_.insert(fingerprint(bytes)).second)
        continue;
      ranked_.push_back({turn++, {kind, origin, bytes}});
    }
  }

  Path source_;
  std::set<std::string> seen_;
  std::vector<Ranked> ranked_;
};

}  // namespace

Pool collect_pool(const project::Layout& layout) {
  const project::Project project = project::load_project(layout);
  Collector collector(layout.source());
  for (const std::string& hint : project.hints.seeds) {
    const Path place = layout.source() / hint;
    if (!fs::exists(place))
      throw Error("{}: hints.seeds names {}, which does not exist", layout.recipe().string(), hint);
    if (!fs::is_directory(place)) collector.add_sample(hint);
    for (const Path& file : files_below(place))
      collector.add_sample(Path(hint) / file.lexically_relative(place));
  }
  for (const std::string& sample : project.samples) {
    if (!is_script(sample)) collector.add_sample(sample);
  }
  collector.add_recorded(layout);
  for (const std::string& client : project.client_sources) collector.add_literals(client);
  for (const Path& file : prepare::relative_files(layout.source())) {
    if (prepare::is_off_limits(file) || !prepare::in_client_folder(file)) continue;
    if (is_script(file)) collector.add_cases(file);
    if (contains(Strings{".cc", ".cpp", ".h"}, file.extension())) collector.add_literals(file);
  }
  return std::move(collector).in_fair_order();
}

void save_pool(const project::Layout& layout, const Pool& pool) {
  const Scratch folder(layout.scratch("seed-pool"));
  Index index;
  for (const Candidate& candidate : pool) {
    index.candidates.push_back({fingerprint(candidate.bytes), candidate.kind, candidate.origin});
    write_file(folder / index.candidates.back().file, candidate.bytes);
  }
  save(index_file(folder.path()), index);
  folder.commit(layout.seed_pool());
}

Pool load_pool(const project::Layout& layout) {
  Pool pool;
  const Path index = index_file(layout.seed_pool());
  for (const Entry& entry : fs::exists(index) ? load<Index>(index).candidates : std::vector<Entry>()) {
    pool.push_back({entry.kind, entry.origin, read_file(layout.seed_pool() / entry.file)});
  }
  for (const Path& file : files_below(layout.written()))
    pool.push_back({Kind::kEncoded, "", read_file(file)});
  return pool;
}

}  // namespace lorimer::seeds
