// findings.json: crashing inputs, grouped, each group with a verdict and all that a maintainer needs.
#pragma once

#include "prove/trial/blame.h"

namespace lorimer::triage {

/// Paths are relative to findings.json.
struct Finding {
  trial::Blame verdict = trial::Blame::kUnclear;
  /// The sanitizer's name for the error, or "leak", "timeout", "out-of-memory" or "assertion".
  std::string kind;
  /// The project's top frame.
  std::string function;
  /// The project's top frames, each as "function file:line".
  Strings frames;
  Strings evidence;
  /// The harness that `input` is for, and all in which it was seen.
  std::string harness;
  Strings harnesses;
  /// The fingerprint of that harness's C file. If it has been rewritten since, a copy of the old one.
  std::string code;
  std::string earlier_harness;
  /// How many inputs fail in this way.
  int count = 0;
  /// The smallest that was found.
  std::string input;
  std::string trace;
  std::string version;
  /// For a bug: a C program that was compiled and seen to fail in the same way, and a draft report.
  std::string reproducer;
  std::string report;
  LORIMER_FIELDS(verdict, kind, function, frames, evidence, harness, harnesses, code, earlier_harness, count,
                 input, trace, version, reproducer, report)
};

struct Findings {
  /// Bugs first.
  std::vector<Finding> findings;
  /// Inputs that ran to their end when they were replayed.
  Strings not_reproduced;
  LORIMER_FIELDS(findings, not_reproduced)
};

/// None if the file is missing.
Findings load_findings(const Path& file);

/// The findings of a file as report-templates/findings.html shows them.
std::string findings_html(const Path& file);

}  // namespace lorimer::triage
