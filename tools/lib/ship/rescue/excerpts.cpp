#include "ship/rescue/excerpts.h"

#include "base/letters.h"

namespace lorimer::rescue {
namespace {

/// A piece ends at the first blank line after the one size, and in any case at the other.
constexpr size_t kShortestPiece = 1200;
constexpr size_t kLongestPiece = 4000;
constexpr size_t kClientsShown = 2;
constexpr size_t kSourcesShown = 8;

/// What a piece is worth before any of its words counts.
enum Standing { kSource = 0, kHeader = 6, kSecondClient = 4, kClient = 14, kHeaderOfTheAim = 14 };
/// What a word adds, once.
enum Weight { kUsedByClient = 1, kBehindTheAim = 2, kCompanion = 4, kType = 6, kAimedAt = 12 };

using Weights = std::map<std::string, int>;

void raise(Weights& weights, const std::string& word, int weight) {
  weights[word] = std::max(weights[word], weight);
}

std::string file_of(const facts::Client& client) {
  return client.place.substr(0, client.place.find(':'));
}

/// The files that call most of the aim's functions, and then most others.
Strings best_clients(const contracts::Api& api, const Aim& aim) {
  std::map<std::string, std::set<std::string>> called;
  for (const facts::Client& client : api.facts.clients) {
    for (const facts::ClientCall& call : client.calls) called[file_of(client)].insert(call.function);
  }
  Strings files;
  for (const auto& [file, functions] : called) files.push_back(file);
  std::ranges::stable_sort(files, std::greater(), [&](const std::string& file) {
    const auto calls = [&](const std::string& name) { return called[file].contains(name); };
    return std::pair(std::ranges::any_of(aim.functions, calls),
                     api.graph.branches(api.graph.reach({called[file].begin(), called[file].end()})));
  });
  files.resize(std::min(files.size(), kClientsShown));
  return files;
}

Weights weights_for(const contracts::Api& api, const Aim& aim, const Strings& clients) {
  Weights weights;
  Strings functions = aim.functions;
  for (const facts::Client& client : api.facts.clients) {
    if (!contains(clients, file_of(client))) continue;
    for (const facts::ClientCall& call : client.calls) {
      add_once(functions, call.function);
      for (const std::string& word : facts::identifiers_in(join(call.arguments, " "))) {
        if (api.facts.constants.contains(word)) raise(weights, word, kUsedByClient);
      }
    }
  }
  for (const std::string& name : functions) {
    const bool aimed_at = contains(aim.functions, name);
    raise(weights, name, aimed_at ? kAimedAt : kCompanion);
    const facts::Function* function = api.facts.find(name);
    if (function == nullptr) continue;
    std::vector<facts::Type> types = {function->result};
    for (const facts::Parameter& parameter : function->parameters) types.push_back(parameter.type);
    for (const facts::Type& type : types) {
      if (!api.kind_of(type).empty() || api.shape(type).signature != nullptr)
        raise(weights, split(type.base).back(), aimed_at ? kType : kUsedByClient);
    }
  }
  return weights;
}

/// The files with most of the code that the aim leads to and no harness enters. Its functions gain weight.
Strings sources_behind(const report::Work& work, const contracts::Api& api, const Aim& aim,
                       Weights& weights) {
  std::map<std::string, int> missing;
  for (const int node : api.graph.reach(aim.functions)) {
    const std::string& key = api.graph.key(node);
    if (work.coverage.functions.reached.contains(report::coverage_key(key))) continue;
    raise(weights, coverage::bare_name(key), kBehindTheAim);
    const facts::Function* function = api.facts.find(key);
    const std::string file = function != nullptr ? function->file : key.substr(0, key.rfind(':'));
    if (file != key) missing[file] += api.graph.code(node).branches;
  }
  Strings files;
  for (const auto& [file, branches] : missing) files.push_back(file);
  std::ranges::stable_sort(files, std::greater(), [&](const std::string& file) { return missing[file]; });
  files.resize(std::min(files.size(), kSourcesShown));
  if (const facts::Function* entry = api.facts.find(aim.entry)) add_once(files, entry->file);
  return files;
}

int worth_of(const std::string& piece, const Weights& weights) {
  const Strings words = facts::identifiers_in(piece);
  int worth = 0;
  for (const std::string& word : std::set<std::string>(words.begin(), words.end())) {
    if (const auto found = weights.find(word); found != weights.end()) worth += found->second;
  }
  return worth;
}

class Cutter {
 public:
  Cutter(const Path& tree, const Weights& weights) : tree_(tree), weights_(weights) {}

  /// Words count less in the library's own code, where each piece is full of them.
  void add(std::string_view kind, const std::string& file, int standing) {
    if (!fs::is_regular_file(tree_ / file) || !seen_.insert(file).second) return;
    const Strings lines = lines_of(read_file(tree_ / file));
    std::string piece;
    for (size_t first = 0, next = 0; next < lines.size(); ++next) {
      piece += lines[next].substr(0, kLongestPiece) + "\n";
      const bool may_end = piece.size() >= kShortestPiece && trim(lines[next]).empty();
      if (!may_end && piece.size() < kLongestPiece && next + 1 < lines.size()) continue;
      const int worth = worth_of(piece, weights_);
      // A piece without code is mostly a licence.
      const bool has_code =
          !facts::identifiers_in(piece).empty() && piece.find_first_of(";#") != std::string::npos;
      sections.push_back(
          {fmt::format("{} {}, from line {}:\n````\n{}\n````", kind, file, first + 1, trim(piece)),
           has_code ? standing + (standing == kSource ? std::min(worth, 2 * kAimedAt) : worth) : -1});
      piece.clear();
      first = next + 1;
    }
  }

  std::vector<model::Section> sections;

 private:
  const Path tree_;
  const Weights& weights_;
  std::set<std::string> seen_;
};

}  // namespace

std::vector<model::Section> excerpts_for(const report::Work& work, const contracts::Api& api,
                                         const Aim& aim) {
  const Strings clients = best_clients(api, aim);
  Weights weights = weights_for(api, aim, clients);
  const Strings sources = sources_behind(work, api, aim, weights);
  Cutter cutter(work.layout.tree(project::Variant::kAddress), weights);
  for (const std::string& header : api.project.public_files) {
    const bool declares_aim = std::ranges::any_of(aim.functions, [&](const std::string& name) {
      const facts::Function* function = api.facts.find(name);
      return function != nullptr && Path(function->header).filename() == Path(header).filename();
    });
    cutter.add("The public header", header, declares_aim ? kHeaderOfTheAim : kHeader);
  }
  for (const std::string& client : clients)
    cutter.add("The project's own client", client, &client == clients.data() ? kClient : kSecondClient);
  for (const std::string& source : sources) cutter.add("The library's private source", source, kSource);
  return cutter.sections;
}

}  // namespace lorimer::rescue
