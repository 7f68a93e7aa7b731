// One built client, and the search for a command line that makes it work.
#pragma once

#include <climits>

#include "learn/traces/playground.h"
#include "learn/traces/thinning.h"

namespace lorimer::traces {

class Subject {
 public:
  /// `named` is the number of the library's functions that its text names.
  Subject(std::string source, std::string_view code, size_t named, Path program, Playground& playground,
          const Choices& choices);

  const std::string& source() const { return source_; }

  /// With no arguments.
  void run_plainly();

  /// Whether it takes arguments or input, and has so far made few of its calls.
  bool wants_more() const;

  /// Tries ways to give it the inputs, and then its options, until the playground's cost reaches `limit`.
  void explore(const std::vector<Input>& inputs, long limit);

  /// Whether its best run wrote a document.
  bool writes() const;

  /// Runs it once with each of its options, until the playground's cost reaches `limit`. Returns what it
  /// wrote: an encoder's options are the format's variants.
  std::vector<Content> vary(long limit);

  /// The best few, and any other that called a function which those did not.
  std::vector<const Run*> best_runs() const;

  /// Why there are none.
  std::string problem() const;

 private:
  enum class Form { kArgument, kStandardInput, kTwoArguments, kOutputOption };
  struct Way {
    Form form = Form::kArgument;
    Input input;
    std::string option;
    bool option_last = false;
  };
  /// Distinct functions, whether it ended well, and distinct sites.
  using Score = std::tuple<size_t, bool, size_t>;

  static Score score_of(const Run& run);
  /// Whether it did better than any before.
  bool attempt(const Way& way);

  std::string source_;
  size_t named_;
  Path program_;
  Playground& playground_;
  const Choices& choices_;
  bool takes_input_;
  Strings options_;
  Path folder_;
  long limit_ = LONG_MAX;
  bool hung_ = false;
  /// It found work enough without any input.
  bool exhausted_ = false;
  std::set<std::string> tried_;
  Way best_way_;
  Score best_;
  std::vector<Run> runs_;
};

/// A few samples of the kinds that the client most likely reads.
std::vector<Input> samples_for(const std::string& source, std::string_view code,
                               const project::Layout& layout, const project::Project& project);

}  // namespace lorimer::traces
