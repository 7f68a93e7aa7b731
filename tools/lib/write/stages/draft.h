// stage1.json to stage4.json: a harness in the making. Each stage adds its part to what it was given.
#pragma once

#include "learn/flow/labels.h"
#include "learn/flow/triplets.h"
#include "prove/harness/description.h"
#include "prove/harness/failure.h"
#include "write/plan/snippet.h"

namespace lorimer::stages {

inline constexpr int kLastStage = 4;

/// All that the later stages know of one function.
struct Document {
  flow::Label label;
  std::string signature;
  std::string purpose;
  std::string usage;
  std::string example;
  /// A C condition, with $ for the result. Empty if the result does not tell.
  std::string success;
  /// C conditions, with $0, $1... for the arguments.
  Strings preconditions;
  /// What it sets up in the caller's memory must be released even if it fails.
  bool released_on_failure = false;
  LORIMER_SPARSE_FIELDS(label, signature, purpose, usage, example, success, preconditions,
                        released_on_failure)
};

/// The functions that share their input and output structures.
struct Unit {
  std::string from;
  std::string to;
  Strings functions;
  /// C that compiles alone, after the project's headers.
  std::string code;
  /// The same as data, if the rules wrote it.
  std::vector<plan::Snippet> snippets;
  LORIMER_SPARSE_FIELDS(from, to, functions, code, snippets)
};

struct Draft {
  flow::Triplet triplet;
  harness::Author author = harness::Author::kRules;
  /// The last stage that worked on it.
  int stage = 0;
  /// Set when that stage's check failed.
  std::optional<harness::Failure> failure;
  /// Functions of the triplet that the harness does not call, each as "name: why".
  Strings left_out;
  std::vector<Document> documents;
  std::vector<Unit> units;
  /// The prototype, and after stage 4 the harness's own code.
  std::string code;
  std::optional<plan::Plan> plan;
  /// The functions without which the plan would not get the input to the project.
  Strings essential;
  LORIMER_SPARSE_FIELDS(triplet, author, stage, failure, left_out, documents, units, code, plan, essential)

  const Document* document(const std::string& function) const;
};

/// The units of the documented functions, without code, in the order in which data flows.
std::vector<Unit> units_of(const Draft& draft);

Draft load_draft(const Path& file);
void save_draft(const Path& file, const Draft& draft);

}  // namespace lorimer::stages
