#include "ship/rescue/excerpts.h"

#include "base/cxx_names.h"
#include "learn/contracts/hazards.h"

namespace lorimer::rescue {
namespace {

/// A piece ends at the first blank line after the one size, and in any case at the other.
constexpr size_t kShortestPiece = 1200;
constexpr size_t kLongestPiece = 4000;
constexpr size_t kClientsShown = 2;
constexpr size_t kSourcesShown = 8;

/// A client that is longer than this cannot be shown whole.
constexpr double kShortClient = 16'000;
constexpr size_t kSignaturesInAPiece = 12;
/// For each piece of the header that declares the aim, and of the best client.
constexpr int kFavour = 10;

/// Each kind of text gets about this much of a brief, in hundredths, unless another has too little.
enum Share { kHeaders = 40, kSignatures = 10, kClients = 20, kSources = 30 };
/// What a word adds, once.
enum Weight { kUsedByClient = 1, kBehindTheAim = 2, kCompanion = 4, kType = 6, kAimedAt = 12 };

using Weights = std::map<std::string, int>;

void raise(Weights& weights, const std::string& word, int weight) {
  int& known = weights[has_text(word, "::") ? member_name(word) : word];
  known = std::max(known, weight);
}

std::string file_of(const facts::Client& client) {
  return client.place.substr(0, client.place.find(':'));
}

/// Those that call the aim, and then those that lead to most code for their length.
Strings best_clients(const Path& tree, const contracts::Api& api, const Aim& aim) {
  std::map<std::string, std::set<std::string>> called;
  for (const facts::Client& client : api.facts.clients) {
    for (const facts::ClientCall& call : client.calls) called[file_of(client)].insert(call.function);
  }
  Strings files;
  std::map<std::string, std::pair<bool, double>> claims;
  for (const auto& [file, functions] : called) {
    if (!fs::exists(tree / file)) continue;
    const Strings names(functions.begin(), functions.end());
    files.push_back(file);
    claims[file] = {std::ranges::find_first_of(names, aim.functions) != names.end(),
                    api.graph.branches(api.graph.reach(names)) /
                        std::max<double>(kShortClient, fs::file_size(tree / file))};
  }
  std::ranges::stable_sort(files, std::greater(), [&](const std::string& file) { return claims[file]; });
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
    const auto listed = work.inventory.find(report::coverage_key(key));
    const std::string file = listed != work.inventory.end() ? listed->second.file
                             : function != nullptr          ? function->file
                                                            : key.substr(0, key.rfind(':'));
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

/// The priority of each is what it is worth.
std::vector<model::Section> pieces_of(const Path& tree, const std::string& file, std::string_view kind,
                                      const Weights& weights, int favour) {
  std::vector<model::Section> pieces;
  const Strings lines = fs::is_regular_file(tree / file) ? lines_of(read_file(tree / file)) : Strings();
  std::string piece;
  for (size_t first = 0, next = 0; next < lines.size(); ++next) {
    piece += lines[next].substr(0, kLongestPiece) + "\n";
    const bool may_end = piece.size() >= kShortestPiece && trim(lines[next]).empty();
    if (!may_end && piece.size() < kLongestPiece && next + 1 < lines.size()) continue;
    // A piece without code is mostly a licence.
    if (piece.find_first_of(";#") != std::string::npos) {
      pieces.push_back(
          {fmt::format("{} {}, from line {}:\n````\n{}\n````", kind, file, first + 1, trim(piece)),
           favour + worth_of(piece, weights)});
    }
    piece.clear();
    first = next + 1;
  }
  return pieces;
}

/// Without their comments many more fit than in the headers. Those that reach most come first.
std::vector<model::Section> signatures_of(const contracts::Api& api, const Weights& weights) {
  std::vector<facts::Function> functions = api.facts.functions;
  std::ranges::stable_sort(functions, std::greater(), [&](const facts::Function& function) {
    return std::pair(weights.contains(function.name) && weights.at(function.name) >= kCompanion,
                     api.reach(function.name));
  });
  std::vector<model::Section> pieces;
  for (size_t index = 0; index < functions.size(); ++index) {
    if (index % kSignaturesInAPiece == 0) pieces.push_back({index == 0 ? "Public functions:\n" : "", 0});
    if (functions[index].form == facts::Form::kMethod) continue;
    const std::string why = contracts::why_unsafe(api, functions[index]);
    pieces.back().text += fmt::format("    {};{}\n", functions[index].signature(),
                                      why.empty() ? "" : "  // Never call it: " + why);
  }
  return pieces;
}

/// Turns worth into a priority that falls as the kind fills its share, so that no kind crowds another out.
std::vector<model::Section> rationed(std::vector<model::Section> pieces, int share) {
  std::vector<model::Section*> best_first;
  best_first.reserve(pieces.size());
  for (model::Section& piece : pieces) best_first.push_back(&piece);
  std::ranges::stable_sort(best_first, std::greater(), &model::Section::priority);
  long tokens = 0;
  for (model::Section* piece : best_first) {
    tokens += model::estimate_tokens(piece->text);
    piece->priority = -static_cast<int>(tokens / share);
  }
  return pieces;
}

}  // namespace

std::vector<model::Section> excerpts_for(const report::Work& work, const contracts::Api& api,
                                         const Aim& aim) {
  const Path tree = work.layout.tree(project::Variant::kAddress);
  const Strings clients = best_clients(tree, api, aim);
  Weights weights = weights_for(api, aim, clients);
  std::vector<model::Section> of_headers;
  for (const std::string& header : api.project.public_files) {
    const bool declares_aim = std::ranges::any_of(aim.functions, [&](const std::string& name) {
      const facts::Function* function = api.facts.find(name);
      return function != nullptr && Path(function->header).filename() == Path(header).filename();
    });
    append(of_headers, pieces_of(tree, header, "The public header", weights, declares_aim ? kFavour : 0));
  }
  std::vector<model::Section> of_clients;
  for (const std::string& client : clients)
    append(of_clients, pieces_of(tree, client, "The project's own client", weights,
                                 &client == clients.data() ? kFavour : 0));
  std::vector<model::Section> of_sources;
  for (const std::string& source : sources_behind(work, api, aim, weights)) {
    if (!contains(api.project.public_files, source))
      append(of_sources, pieces_of(tree, source, "The library's private source", weights, 0));
  }

  std::vector<model::Section> sections = rationed(of_headers, kHeaders);
  append(sections, rationed(signatures_of(api, weights), kSignatures));
  append(sections, rationed(of_clients, kClients));
  append(sections, rationed(of_sources, kSources));
  return sections;
}

}  // namespace lorimer::rescue
