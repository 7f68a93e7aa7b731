// Why an attempt at a harness failed. The name steers the rollback and is counted in reports.
#pragma once

#include "base/record.h"
#include "base/text.h"

namespace lorimer::harness {

enum class Reason {
  kNoAlternative,
  kUnknownName,
  kInvalidPlan,
  kCompileError,
  kLinkError,
  kCrash,
  kLeak,
  kHang,
  kOutOfMemory,
  kExits,
  kEntryNotRun,
  kInputIgnored,
  kSamplesRefused,
  kDeadCall,
  kGrows,
  kStateCarried,
  kSideEffect,
  kBadReply,
  kOverBudget,
};
LORIMER_NAMES(Reason, "no-alternative", "unknown-name", "invalid-plan", "compile-error", "link-error",
              "crash", "leak", "hang", "out-of-memory", "exits", "entry-not-run", "input-ignored",
              "samples-refused", "dead-call", "grows", "state-carried", "side-effect", "bad-reply",
              "over-budget")

struct Failure {
  Reason reason = Reason::kNoAlternative;
  /// In words that a user can check.
  std::string detail;
  /// The functions that the harness calls and that are to blame, the likeliest first. For a memory
  /// error: the call that faulted, the one that freed, the one that allocated. For dead calls: all.
  Strings suspects;
  /// The lines of the C file behind `suspects`, in the same order, where they are known.
  std::vector<int> lines;
  /// Memory was released twice, or used after its release.
  bool released_early = false;
  /// It needs nothing of the document.
  bool on_any_document = false;
  bool starts_process = false;
  /// The optional calls that it needs more than once.
  Strings repeated;
  /// The input that showed it, in hexadecimal and without its trailer. Empty if it needs none.
  std::string document;
  /// Its trailer, likewise.
  std::string choices;
  /// The call that faulted went outside memory that the harness gave it, or met a null that it was given:
  /// the position of that argument, from 1. Otherwise 0.
  int argument = 0;
  LORIMER_FIELDS(reason, detail, suspects, lines, released_early, on_any_document, starts_process, repeated,
                 document, choices, argument)
};

/// lessons.json: the failures that triage blamed on a harness.
struct Lessons {
  std::vector<Failure> failures;
  LORIMER_FIELDS(failures)
};

}  // namespace lorimer::harness
