#include "learn/traces/record.h"

#include "learn/traces/builder.h"
#include "learn/traces/client_text.h"
#include "learn/traces/documents.h"
#include "learn/traces/subject.h"
#include "target/prepare/c_text.h"
#include "target/prepare/file_kinds.h"

namespace lorimer::traces {
namespace {

/// In estimated milliseconds, for building and again for running.
constexpr long kLeastBudget = 1500;
constexpr long kBudgetOfFunction = 25;
constexpr long kMostBudget = 6000;
constexpr size_t kBuildsAtOnce = 2;
/// A small library may have large tools, none of which runs without another's output.
constexpr size_t kFewestPrograms = 4;
/// An encoder's output goes to a decoder, and that one's to another encoder.
constexpr int kRelays = 2;
constexpr size_t kInputsOfRelay = 3;
constexpr size_t kValuesOfTraces = 45000;
constexpr size_t kValuesOfCallbacks = 5000;

struct Candidate {
  std::string source;
  std::string code;
  /// The library's functions that it names, itself or in the files that it calls on.
  std::set<std::string> named;
};

class Recording {
 public:
  Recording(const project::Layout& layout, const project::Project& project, const facts::Facts& facts)
      : layout_(layout),
        project_(project),
        facts_(facts),
        choices_(choices_in(facts)),
        budget_(std::min(kMostBudget,
                         kLeastBudget + kBudgetOfFunction * static_cast<long>(facts.functions.size()))),
        scratch_(layout.scratch("record")),
        builder_(layout, project, facts, scratch_ / "programs"),
        playground_(layout, project, facts, scratch_.path()) {}

  std::vector<Content> fill(Traces& traces) {
    build(traces.clients);
    run();
    std::vector<Content> contents = variants();
    for (const Subject& subject : subjects_) {
      for (const Run* const run : subject.best_runs()) {
        for (const Trace& trace : run->log.traces) append(traces.traces, short_traces(trace, choices_));
        for (const Trace& trace : run->log.callbacks) append(traces.callbacks, short_traces(trace, choices_));
        append(contents, run->log.contents);
      }
      traces.clients.push_back({subject.source(), subject.best_runs().empty() ? subject.problem() : ""});
    }
    std::erase_if(traces.callbacks, [&](const Trace& trace) { return holders_.contains(trace.client); });
    traces.traces = select_traces(std::move(traces.traces), choices_, kValuesOfTraces);
    traces.callbacks = select_traces(std::move(traces.callbacks), choices_, kValuesOfCallbacks);
    for (Client& client : traces.clients) {
      client.problem = replace_all(client.problem, layout_.root().string() + "/", "");
      for (const Trace& trace : traces.traces)
        client.calls += trace.client == client.source ? trace.calls.size() : 0;
      if (client.calls == 0 && client.problem.empty()) client.problem = "showed nothing new";
    }
    std::ranges::sort(traces.clients, {}, &Client::source);
    return select_documents(std::move(contents), traces);
  }

 private:
  std::vector<Candidate> candidates() const {
    std::map<std::string, std::string> api;
    for (const facts::Function& function : facts_.functions) {
      if (function.form == facts::Form::kInline || function.only_measures()) continue;
      api.emplace(function.member.empty() ? function.name : function.member,
                  function.form == facts::Form::kMacro ? function.target : function.name);
    }
    std::vector<Candidate> candidates;
    for (const std::string& source : project_.client_sources) {
      Candidate candidate = {source, read_file(layout_.source() / source)};
      if (!defined_names(candidate.code).contains("main") && !prepare::defines_main(candidate.code)) continue;
      Strings words = facts::identifiers_in(candidate.code);
      std::set<std::string> parts;
      for (const std::string& word : words) parts.insert(builder_.definer_of(word, source));
      for (const std::string& part : parts) {
        if (contains(project_.client_sources, part))
          append(words, facts::identifiers_in(read_file(layout_.source() / part)));
      }
      for (const std::string& word : words) {
        if (api.contains(word)) candidate.named.insert(api[word]);
      }
      if (!candidate.named.empty()) candidates.push_back(std::move(candidate));
    }
    return candidates;
  }

  /// The one that names most of what no other does. Tools and examples count double.
  static Candidate take_best(std::vector<Candidate>& candidates, const std::set<std::string>& covered) {
    const auto best = std::ranges::max_element(candidates, {}, [&](const Candidate& candidate) {
      const long gain =
          std::ranges::count_if(candidate.named, [&](auto& name) { return !covered.contains(name); });
      const bool is_test = prepare::has_word(candidate.source, "test* unittest* t");
      return std::pair(is_test ? gain : 2 * gain, candidate.named.size());
    });
    Candidate taken = std::move(*best);
    candidates.erase(best);
    return taken;
  }

  void build(std::vector<Client>& failures) {
    std::vector<Candidate> waiting = candidates();
    std::set<std::string> covered;
    while (!waiting.empty() &&
           builder_.cost() < (subjects_.size() < kFewestPrograms ? kMostBudget : budget_)) {
      std::set<std::string> hoped = covered;
      std::vector<std::pair<Candidate, std::future<Built>>> builds;
      while (!waiting.empty() && builds.size() < kBuildsAtOnce) {
        const Candidate next = take_best(waiting, hoped);
        hoped.insert(next.named.begin(), next.named.end());
        builds.emplace_back(next, std::async(std::launch::async, &Builder::build, &builder_, next.source));
      }
      for (auto& [candidate, future] : builds) {
        const Built built = future.get();
        if (!built.problem.empty()) {
          failures.push_back({candidate.source, built.problem});
          continue;
        }
        subjects_.emplace_back(candidate.source, candidate.code, candidate.named.size(), built.program,
                               playground_, choices_);
        covered.merge(candidate.named);
        if (built.holds_library) holders_.insert(candidate.source);
      }
    }
    for (const Candidate& candidate : waiting)
      failures.push_back({candidate.source, "left out to save time"});
  }

  /// Each client that wants more gets an equal share of what is left up to `limit`.
  void explore(long limit, const std::function<std::vector<Input>(const Subject&)>& inputs_for) {
    long waiting = std::ranges::count_if(subjects_, &Subject::wants_more);
    for (Subject& subject : subjects_) {
      if (!subject.wants_more()) continue;
      subject.explore(inputs_for(subject), playground_.cost() + (limit - playground_.cost()) / waiting--);
    }
  }

  /// The longest of what other clients wrote, one from each source.
  std::vector<Input> written_for(const Subject& reader) const {
    std::map<std::string, Input> longest;
    const auto offer = [&](const std::string& origin, const Input& input) {
      if (input.bytes.size() > longest[origin].bytes.size()) longest[origin] = input;
    };
    for (const Subject& writer : subjects_) {
      if (&writer == &reader) continue;
      for (const Run* const run : writer.best_runs()) {
        if (run->failed()) continue;
        for (const Input& output : run->outputs) offer(writer.source(), output);
        for (const auto& [document, bytes] : run->log.contents) {
          // To a name without an extension, a tool may add its own.
          if (document.written && !document.function.empty()) offer(document.function, {".dat", bytes});
        }
      }
    }
    std::vector<Input> inputs;
    inputs.reserve(longest.size());
    for (const auto& [origin, input] : longest) inputs.push_back(input);
    std::ranges::stable_sort(inputs, std::greater(), [](const Input& input) { return input.bytes.size(); });
    inputs.resize(std::min(inputs.size(), kInputsOfRelay));
    return inputs;
  }

  void run() {
    for (Subject& subject : subjects_) subject.run_plainly();
    const long start = std::min(playground_.cost(), budget_ / 2);
    const long limit = playground_.cost() + budget_ - start;
    explore(limit, [&](const Subject& subject) {
      return samples_for(subject.source(), read_file(layout_.source() / subject.source()), layout_, project_);
    });
    for (int relay = 0; relay < kRelays; ++relay)
      explore(playground_.cost() + budget_ / 4, [&](const Subject& subject) { return written_for(subject); });
  }

  std::vector<Content> variants() {
    const long limit = playground_.cost() + budget_;
    long waiting = std::ranges::count_if(subjects_, &Subject::writes);
    std::vector<Content> written;
    for (Subject& subject : subjects_) {
      if (subject.writes())
        append(written, subject.vary(playground_.cost() + (limit - playground_.cost()) / waiting--));
    }
    return written;
  }

  const project::Layout& layout_;
  const project::Project& project_;
  const facts::Facts& facts_;
  Choices choices_;
  long budget_;
  Scratch scratch_;
  Builder builder_;
  Playground playground_;
  std::vector<Subject> subjects_;
  /// The clients that hold a copy of the library.
  std::set<std::string> holders_;
};

}  // namespace

Traces record(const project::Layout& layout, const facts::Facts& facts) {
  const project::Project project = project::load_project(layout);
  const Scratch folder(layout.scratch("recorded"));
  Traces traces;
  // Constructors, inline methods and templates leave no symbol to wrap, so `facts` reads those clients.
  if (!project.is_cxx() && !project.application && !project.client_sources.empty()) {
    for (const auto& [document, bytes] : Recording(layout, project, facts).fill(traces))
      write_file(folder / document.file, bytes);
  }
  folder.commit(layout.recorded());
  return traces;
}

}  // namespace lorimer::traces
