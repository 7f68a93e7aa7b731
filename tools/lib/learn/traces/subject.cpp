#include "learn/traces/subject.h"

#include <span>
#include <utility>

#include "learn/traces/client_text.h"
#include "target/prepare/file_kinds.h"

namespace lorimer::traces {
namespace {

constexpr size_t kMostOptions = 6;
constexpr size_t kFailuresInARow = 4;
constexpr size_t kRunsKept = 3;
constexpr size_t kMostKinds = 4;

std::set<std::string> functions_in(const Run& run) {
  std::set<std::string> functions;
  for (const std::vector<Trace>* const traces : {&run.log.traces, &run.log.callbacks}) {
    for (const Trace& trace : *traces) {
      for (const Call& call : trace.calls) functions.insert(call.function);
    }
  }
  return functions;
}

std::vector<Content> written_in(const Run& run) {
  std::vector<Content> written;
  std::ranges::copy_if(run.log.contents, std::back_inserter(written),
                       [](const Content& content) { return content.document.written; });
  return written;
}

}  // namespace

Subject::Subject(std::string source, std::string_view code, size_t named, Path program,
                 Playground& playground, const Choices& choices)
    : source_(std::move(source)),
      named_(named),
      program_(std::move(program)),
      playground_(playground),
      choices_(choices),
      options_(options_in(code)),
      folder_(Path(source_).parent_path()) {
  const Strings words = facts::identifiers_in(code);
  // One mention is only the parameter of main().
  takes_input_ = std::ranges::count(words, "argv") > 1 || contains(words, "stdin") ||
                 contains(words, "getopt") || contains(words, "STDIN_FILENO") ||
                 std::ranges::count(words, "av") > 1;
}

Subject::Score Subject::score_of(const Run& run) {
  std::set<int> sites;
  for (const Trace& trace : run.log.traces) {
    for (const Call& call : trace.calls) sites.insert(call.site);
  }
  return {functions_in(run).size(), !run.failed(), sites.size()};
}

bool Subject::attempt(const Way& way) {
  Invocation invocation = {folder_, split(way.option_last ? "" : way.option), way.input};
  if (!way.input.bytes.empty()) {
    if (way.form != Form::kStandardInput) invocation.arguments.push_back(way.input.name());
    if (way.form == Form::kTwoArguments) invocation.arguments.emplace_back("output");
    if (way.form == Form::kOutputOption)
      invocation.arguments.insert(invocation.arguments.begin(), {"-o", "output"});
  }
  if (way.option_last) append(invocation.arguments, split(way.option));
  const bool piped = way.form == Form::kStandardInput && !way.input.bytes.empty();
  const std::string command = trim(join(invocation.arguments, " ") + (piped ? " <" + way.input.name() : ""));
  const bool is_new = tried_.insert(folder_.string() + command + fingerprint(way.input.bytes)).second;
  if (hung_ || !is_new || playground_.cost() >= limit_) return false;

  Run& run = runs_.emplace_back(playground_.run(program_, invocation));
  hung_ = run.hung();
  exhausted_ |= run.was_stopped() && invocation.input.bytes.empty();
  for (std::vector<Trace>* const traces : {&run.log.traces, &run.log.callbacks}) {
    for (Trace& trace : *traces) {
      trace.client = source_;
      trace.command = command;
      trace.cut = run.was_stopped();
      trace.failed = run.failed();
      fold_loops(trace, choices_);
    }
  }
  if (score_of(run) <= best_) return false;
  best_ = score_of(run);
  best_way_ = way;
  return true;
}

void Subject::run_plainly() {
  attempt({});
  if (std::get<bool>(best_) || takes_input_) return;
  const Path own = std::exchange(folder_, Path());
  if (!attempt({})) folder_ = own;
}

bool Subject::wants_more() const {
  return takes_input_ && !hung_ && !exhausted_ &&
         (4 * std::get<0>(best_) < 3 * named_ || !std::get<bool>(best_));
}

void Subject::explore(const std::vector<Input>& inputs, long limit) {
  limit_ = limit;
  const std::string option = std::get<bool>(best_) ? best_way_.option : "";
  const auto try_forms = [&](const Input& input) {
    for (const Form form :
         {Form::kArgument, Form::kStandardInput, Form::kTwoArguments, Form::kOutputOption}) {
      // More arguments would only be taken for files that are missing.
      const bool settled = std::get<bool>(best_) && !best_way_.input.bytes.empty();
      if (form == Form::kArgument || !settled) attempt({form, input, option});
    }
  };
  if (!inputs.empty()) try_forms(inputs[0]);
  for (const Input& input : inputs) attempt({best_way_.form, input, option});
  const Way way = best_way_.input.bytes.empty() && !inputs.empty() ? Way{.input = inputs[0]} : best_way_;
  if (!way.input.bytes.empty()) try_forms(Input(way.input));
  for (const std::string& other : std::span(options_).first(std::min(options_.size(), kMostOptions))) {
    // A client that has hardly called the library may want an option and no input.
    if (std::get<0>(best_) <= 1 && attempt({.option = other})) continue;
    if (!wants_more()) return;
    if (!attempt({best_way_.form, way.input, other})) continue;
    for (const Input& input : inputs) attempt({best_way_.form, input, other});
  }
}

bool Subject::writes() const {
  const std::vector<const Run*> best = best_runs();
  return takes_input_ && !best.empty() && !best[0]->failed() && !written_in(*best[0]).empty();
}

std::vector<Content> Subject::vary(long limit) {
  limit_ = limit;
  Way way = best_way_;
  const std::string kept = way.input.bytes.empty() ? way.option + " " : "";
  const size_t first = runs_.size();
  const auto fails = [&](const std::string& option) {
    const size_t before = runs_.size();
    way.option = kept + option;
    attempt(way);
    return runs_.size() > before && runs_.back().failed();
  };
  size_t failures = 0;
  for (const std::string& option : options_) {
    // It may have wanted a value, or may want its options after the file.
    failures = fails(option) && fails(option + " 2") ? failures + 1 : 0;
    if (failures == kFailuresInARow && std::exchange(way.option_last, true)) break;
    failures %= kFailuresInARow;
  }
  std::vector<Content> written;
  for (const Run& run : std::span(runs_).subspan(first)) {
    if (!run.failed()) append(written, written_in(run));
  }
  return written;
}

std::vector<const Run*> Subject::best_runs() const {
  std::multimap<Score, const Run*, std::greater<>> ranked;
  for (const Run& run : runs_) ranked.emplace(score_of(run), &run);
  std::vector<const Run*> best;
  std::set<std::string> seen;
  for (const auto& [score, run] : ranked) {
    const size_t known = seen.size();
    seen.merge(functions_in(*run));
    const bool good =
        best.size() < kRunsKept && 2 * std::get<0>(score) > std::get<0>(best_) && std::get<bool>(score);
    if (good || seen.size() > known) best.push_back(run);
  }
  return best;
}

std::string Subject::problem() const {
  if (hung_) return "hangs";
  return fmt::format("ended with status {} before any call returned", runs_.empty() ? 0 : runs_[0].status);
}

std::vector<Input> samples_for(const std::string& source, std::string_view code,
                               const project::Layout& layout, const project::Project& project) {
  std::map<std::string, std::set<std::pair<uintmax_t, std::string>>> kinds;
  for (const Path sample : project.samples) {
    std::error_code missing;
    const uintmax_t size = fs::file_size(layout.source() / sample, missing);
    if (!missing) kinds[sample.extension()].emplace(size, sample);
  }
  const std::string name = lower(Path(source).stem().string());
  std::multimap<std::tuple<bool, bool, bool, size_t>, std::string, std::greater<>> ranked;
  for (const auto& [extension, files] : kinds) {
    const bool has_letters = extension.size() > 2;
    ranked.emplace(std::tuple(has_letters && has_text(name, lower(extension.substr(1))),
                              has_letters && has_text(code, extension + "\""),
                              prepare::in_client_folder(files.begin()->second), files.size()),
                   extension);
  }
  std::vector<Input> inputs;
  size_t count = 0;
  for (auto kind = ranked.begin(); kind != ranked.end() && count++ < kMostKinds; ++kind) {
    const auto& files = kinds[kind->second];
    // The very smallest is often a test of an error.
    const std::set<size_t> places = {files.size() / 4, count <= 2 ? files.size() * 3 / 4 : files.size() / 4};
    for (const size_t place : places)
      inputs.push_back({kind->second, read_file(layout.source() / std::next(files.begin(), place)->second)});
  }
  return inputs;
}

}  // namespace lorimer::traces
