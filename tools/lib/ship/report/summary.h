// summary.json: how generation went, for scripts. The terminal's summary and the dataset's table are made
// from it alone.
#pragma once

#include <map>

#include "prove/harness/description.h"
#include "ship/report/costs.h"
#include "ship/report/outcome.h"
#include "ship/report/unreached.h"
#include "write/model/chat.h"

namespace lorimer::report {

struct Work;

struct EmittedHarness {
  /// The fuzz target's.
  std::string name;
  std::string id;
  std::string isf;
  harness::Author author = harness::Author::kRules;
  /// The project's functions that it calls.
  Strings calls;
  int branches = 0;
  /// Those that no other emitted harness reaches.
  int own_branches = 0;
  int functions = 0;
  int seeds = 0;
  /// It is the user's version of what the author wrote.
  bool edited = false;
  LORIMER_FIELDS(name, id, isf, author, calls, branches, own_branches, functions, seeds, edited)
};

/// A triplet that gave no emitted harness.
struct SetAside {
  std::string id;
  std::string isf;
  /// Of a rejected one: the name of its last failure.
  std::string reason;
  std::string why;
  LORIMER_SPARSE_FIELDS(id, isf, reason, why)
};

struct RejectedFunction {
  std::string name;
  std::string why;
  LORIMER_FIELDS(name, why)
};

/// A test, tool or example from which `record` learnt nothing.
struct UnusedClient {
  std::string source;
  std::string problem;
  LORIMER_FIELDS(source, problem)
};

struct Share {
  int reached = 0;
  int total = 0;
  LORIMER_FIELDS(reached, total)
};

/// What the emitted harnesses reached together in their trials.
struct Reach {
  Share branches;
  Share functions;
  Share lines;
  LORIMER_FIELDS(branches, functions, lines)
};

struct Tokens {
  long prompt = 0;
  long completion = 0;
  /// In the currency of the profile's prices.
  double cost = 0;
  std::map<std::string, model::Usage> stages;
  LORIMER_FIELDS(prompt, completion, cost, stages)
};

struct StageTally {
  int attempts = 0;
  int passed = 0;
  LORIMER_FIELDS(attempts, passed)
};

/// How a model did.
struct ModelWork {
  std::string name;
  std::string strategy;
  /// By "stage1" to "stage4".
  std::map<std::string, StageTally> stages;
  /// Failures after which an earlier stage was made again.
  int rollbacks = 0;
  /// By triplet, the last stage whose check the model's work passed; 4 is a proven harness.
  std::map<std::string, int> furthest;
  LORIMER_FIELDS(name, strategy, stages, rollbacks, furthest)
};

struct Summary {
  std::string project;
  /// The package version or commit really used.
  std::string version;
  std::string lorimer;
  long seed = 0;
  /// FUNCTION, if it was given.
  std::string function;
  /// Null in a summary from before there was one.
  std::optional<Depth> outcome;
  std::vector<Entry> entries;
  std::vector<UnusedClient> unused_clients;
  int functions = 0;
  int triplets = 0;
  std::vector<EmittedHarness> harnesses;
  /// One list for each other Fate.
  std::vector<SetAside> omitted, rejected, failed, left, deferred;
  std::vector<RejectedFunction> rejected_functions;
  Reach coverage;
  std::vector<Unreached> unreached;
  /// The open ones by verdict, and the others by status.
  std::map<std::string, int> findings;
  std::map<std::string, int> closed_findings;
  Costs time;
  Tokens tokens;
  std::optional<ModelWork> model;
  /// What the user should know or do.
  Strings notes;
  LORIMER_FIELDS(project, version, lorimer, seed, function, outcome, entries, unused_clients, functions,
                 triplets, harnesses, omitted, rejected, failed, left, deferred, rejected_functions, coverage,
                 unreached, findings, closed_findings, time, tokens, model, notes)

  size_t proven() const { return harnesses.size() + omitted.size(); }
  size_t tried() const { return proven() + rejected.size() + failed.size(); }
};

Summary summarise(const Work& work);

Summary load_summary(const project::Layout& layout);
void save_summary(const project::Layout& layout, const Summary& summary);

}  // namespace lorimer::report
