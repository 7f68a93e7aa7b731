#include "write/stages/describe.h"

#include <bit>

#include "base/letters.h"
#include "learn/contracts/allotments.h"
#include "learn/probe/blame.h"
#include "learn/program/edit.h"
#include "learn/program/scaffolding.h"
#include "prove/harness/document.h"
#include "prove/seeds/lexers.h"
#include "write/stages/cxx_calls.h"

namespace lorimer::stages {
namespace {

constexpr size_t kMostTokens = 1000;
constexpr uintmax_t kUsualInput = 4096;

struct Mention {
  std::string name;
  int line;
  int depth;
  /// It follows a dot or an arrow.
  bool is_field;
};

/// Where the comment, literal or word at `start` ends.
size_t token_end(std::string_view code, size_t start) {
  const auto past = [&](std::string_view end) {
    return std::min(code.find(end, start + 2), code.size()) + end.size();
  };
  if (code.substr(start, 2) == "//") return past("\n");
  if (code.substr(start, 2) == "/*") return past("*/");
  size_t end = start + 1;
  if (code[start] == '"' || code[start] == '\'') {
    while (end < code.size() && code[end] != code[start]) end += code[end] == '\\' ? 2 : 1;
    return end + 1;
  }
  while (is_word_letter(code[start]) && end < code.size() && is_word_letter(code[end])) ++end;
  return end;
}

std::vector<Mention> mentions_in(std::string_view code) {
  std::vector<Mention> found;
  int line = 1;
  int depth = 0;
  for (size_t start = 0; start < code.size();) {
    const std::string_view token = code.substr(start, token_end(code, start) - start);
    const size_t next = code.find_first_not_of(" \t\n", start + token.size());
    const bool is_field = code.substr(0, start).ends_with('.') || code.substr(0, start).ends_with("->");
    if (is_word_letter(token[0]) && token != "sizeof" && next != std::string_view::npos && code[next] == '(')
      found.push_back({std::string(token), line, depth, is_field});
    depth += token == "{" ? 1 : token == "}" ? -1 : 0;
    line += static_cast<int>(std::ranges::count(token, '\n'));
    start += token.size();
  }
  return found;
}

/// What the way in compares its input with comes before what the other calls do.
Strings tokens_for(const project::Layout& layout, const contracts::CallGraph& graph,
                   const harness::Description& description) {
  Strings called;
  for (const harness::Call& call : description.calls) called.push_back(call.function);
  const contracts::CallGraph::Nodes reachable = graph.reach(called);
  const bool has_lexer =
      std::ranges::any_of(reachable, [&](int node) { return graph.key(node).ends_with("yy_accept"); });
  Strings tokens = has_lexer ? seeds::lexer_keywords(layout.source()) : Strings();
  for (const contracts::CallGraph::Nodes& nodes : {graph.reach({description.isf}), reachable}) {
    for (const int node : nodes) {
      for (const std::string& token : graph.code(node).tokens) {
        if (tokens.size() < kMostTokens) add_once(tokens, token);
      }
    }
  }
  return tokens;
}

/// A sample's extension that the project or the way in is named after, else the project's name.
std::string format_name(const project::Project& project, const std::string& isf) {
  for (const std::string& sample : project.samples) {
    std::string extension = lower(Path(sample).extension().string());
    if (extension.size() < 4 || !has_text(lower(project.name + " " + isf), extension.erase(0, 1))) continue;
    std::ranges::transform(extension, extension.begin(),
                           [](unsigned char letter) { return std::toupper(letter); });
    return extension;
  }
  return project.name;
}

}  // namespace

std::vector<harness::Call> calls_in(const facts::Facts& facts, std::string_view code, const Strings& likely) {
  if (facts.cxx) return cxx_calls_in(facts, code, likely);
  std::map<std::pair<std::string, bool>, std::string> functions;
  for (const facts::Function& function : facts.functions) {
    if (function.only_measures()) continue;
    const bool is_method = function.form == facts::Form::kMethod;
    const std::string spelt = is_method                 ? function.member
                              : function.name == "main" ? "application_main"
                                                        : function.name;
    if (!functions.contains({spelt, is_method}) || contains(likely, function.name))
      functions[{spelt, is_method}] = function.name;
  }
  std::vector<harness::Call> calls;
  for (const Mention& mention : mentions_in(code)) {
    if (const auto found = functions.find({mention.name, mention.is_field}); found != functions.end())
      calls.push_back({found->second, mention.line});
  }
  return calls;
}

Strings called_names(std::string_view code) {
  Strings names;
  for (const Mention& mention : mentions_in(code)) {
    if (!mention.is_field) names.push_back(mention.name);
  }
  return names;
}

Strings defined_names(std::string_view code) {
  // A macro's body stands outside the braces too, and only calls.
  Strings lines = lines_of(replace_all(std::string(code), "\\\n", " "));
  std::erase_if(lines, [](const std::string& line) { return trim(line).starts_with('#'); });
  Strings names;
  for (const Mention& mention : mentions_in(join(lines, "\n"))) {
    if (mention.depth == 0) names.push_back(mention.name);
  }
  return names;
}

harness::Description describe(const Workshop& workshop, const Draft& draft, const std::string& source,
                              const std::vector<program::Line>& body, int trailer) {
  const Strings likely =
      draft.program ? program::called_functions(*draft.program) : draft.triplet.functions();
  harness::Description description = {.id = draft.triplet.id,
                                      .isf = draft.triplet.isf,
                                      .author = draft.author,
                                      .calls = calls_in(workshop.api.facts, source, likely),
                                      .input_format = format_name(workshop.api.project, draft.triplet.isf),
                                      .trailer = trailer,
                                      .encoders = draft.triplet.encoders,
                                      .cxx = workshop.api.project.is_cxx()};
  const std::string code = program::text_of(body);
  const std::vector<harness::Call> unformatted = calls_in(workshop.api.facts, code, likely);
  // An application's helpers name its main before the code does.
  description.calls.erase(description.calls.begin(),
                          description.calls.end() - std::min(unformatted.size(), description.calls.size()));
  for (size_t i = 0; i < std::min(unformatted.size(), description.calls.size()); ++i)
    description.calls[i].after_success = body.at(unformatted[i].line - 1).after_success;
  if (description.cxx && draft.program) description.calls = printed_calls(body, source);
  description.text = draft.document(draft.triplet.isf)->label.first("text") != nullptr;
  for (harness::Call& call : description.calls) {
    const auto contract = draft.contracts.find(call.function);
    const graph::Label* label = workshop.labels.find(call.function);
    call.vouched =
        draft.program && contract != draft.contracts.end() &&
        !(draft.protocol && probe::repeats_unlike_clients(workshop.api, *draft.protocol, call.function)) &&
        ((label != nullptr && label->releases) || probe::is_vouched(workshop.api, contract->second));
    call.guessed_length =
        draft.program && contract != draft.contracts.end() && contract->second.guesses_length();
    call.allotted = draft.program && contract != draft.contracts.end() &&
                    std::ranges::any_of(contract->second.parameters,
                                        [](const auto& claim) { return contracts::is_allotted(*claim); });
  }
  if (has_text(code, "fuzz_second")) description.separator = program::kSeparator;
  description.tokens = tokens_for(workshop.layout, workshop.api.graph, description);
  return description;
}

void describe_whole(const project::Layout& layout, const contracts::Api& api, const std::string& source,
                    harness::Description& description) {
  constexpr int kFavourForIsf = 4;
  const graph::Labels labels = graph::load_labels(layout.labels());
  const auto claim = [&](const harness::Call& call) {
    const graph::Label* label = labels.find(call.function);
    const bool is_isf = label != nullptr && label->is(graph::Role::kIsf);
    return std::pair(!call.after_success, api.reach(call.function) * (is_isf ? kFavourForIsf : 1));
  };
  description.isf = std::ranges::max(description.calls, {}, claim).function;
  description.input_format = format_name(api.project, description.isf);
  if (has_text(source, "fuzz_second")) description.separator = program::kSeparator;
  description.tokens = tokens_for(layout, api.graph, description);
}

std::vector<harness::Call> calls_after_edit(const facts::Facts& facts, std::string_view code,
                                            const std::vector<harness::Call>& before) {
  std::map<std::string, std::vector<harness::Call>> earlier;
  Strings likely;
  for (const harness::Call& call : before) {
    earlier[call.function].push_back(call);
    likely.push_back(call.function);
  }
  std::vector<harness::Call> calls = calls_in(facts, code, likely);
  for (harness::Call& call : calls) {
    const std::vector<harness::Call>& alike = earlier[call.function];
    if (std::ranges::count(calls, call.function, &harness::Call::function) != std::ssize(alike)) continue;
    const harness::Call& same =
        alike[std::ranges::count(calls.data(), &call, call.function, &harness::Call::function)];
    call.after_success = same.after_success;
    call.vouched = same.vouched;
    call.guessed_length = same.guessed_length;
    call.allotted = same.allotted;
  }
  return calls;
}

void fit_to_seeds(harness::Description& description, const std::vector<Path>& seeds) {
  const auto document = [&](const Path& seed) {
    return std::string(harness::document_of(read_file(seed), description.trailer));
  };
  description.text |=
      !seeds.empty() && std::ranges::count_if(seeds, is_text, document) * 4 >= std::ssize(seeds) * 3;
  // Longer inputs cost time and seldom reach more.
  uintmax_t longest = kUsualInput;
  for (const Path& seed : seeds) longest = std::max(longest, fs::file_size(seed));
  description.max_len = static_cast<int>(std::bit_ceil(longest));
}

}  // namespace lorimer::stages
