// stage1.json to stage4.json: a harness in the making. Each stage adds its part to what it was given.
#pragma once

#include "learn/graph/labels.h"
#include "learn/graph/triplets.h"
#include "learn/protocol/checks.h"
#include "learn/protocol/part.h"
#include "prove/harness/description.h"
#include "prove/harness/failure.h"

namespace lorimer::stages {

inline constexpr int kLastStage = 4;

/// All that the later stages know of one function.
struct Document {
  graph::Label label;
  std::string signature;
  std::string purpose;
  std::string usage;
  std::string example;
  /// A C condition, with $ for the result. Empty if the result does not tell.
  std::string success;
  /// C conditions, on the arguments.
  Strings preconditions;
  LORIMER_SPARSE_FIELDS(label, signature, purpose, usage, example, success, preconditions)
};

/// The functions that share their input and output structures.
struct Unit {
  std::string from;
  std::string to;
  Strings functions;
  /// From a model: C that compiles alone, after the project's headers.
  std::string code;
  LORIMER_SPARSE_FIELDS(from, to, functions, code)
};

struct Draft {
  graph::Triplet triplet;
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

  // The rules' work as data. Documents and inputs are in hexadecimal.
  contracts::Contracts contracts;
  std::optional<protocol::Protocol> protocol;
  std::optional<protocol::Check> check;
  std::optional<program::Program> program;
  /// The documents that experiments are made on, and those that a fuzzer grew.
  Strings samples;
  Strings bred;
  /// Inputs on which the program fails by no fault of its own.
  Strings suspects;
  /// Functions that leak by the library's own fault.
  Strings leaking;
  /// The calls that stage 3 left out, with the cause.
  std::map<std::string, std::string> failed;
  /// What a long harness may be emitted as, and in one of those, what it is for.
  std::vector<protocol::Part> parts;
  std::optional<protocol::Purpose> purpose;
  LORIMER_SPARSE_FIELDS(triplet, author, stage, failure, left_out, documents, units, code, contracts,
                        protocol, check, program, samples, bred, suspects, leaking, failed, parts, purpose)

  const Document* document(const std::string& function) const;
};

/// The units of the documented functions, without code, in the order in which data flows.
std::vector<Unit> units_of(const Draft& draft);

Draft load_draft(const Path& file);
void save_draft(const Path& file, const Draft& draft);

}  // namespace lorimer::stages
