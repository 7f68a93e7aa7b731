// findings.json: crashing inputs, grouped, each group with a verdict and all that a maintainer needs.
#pragma once

#include "prove/trial/blame.h"

namespace lorimer::triage {

enum class Status { kOpen, kFixed, kDismissed };
LORIMER_NAMES(Status, "open", "fixed", "dismissed")

/// The sanitizer under which triage replays inputs.
inline const std::string kAddress = "address";

/// Paths are relative to findings.json.
struct Finding {
  /// The name of its folder in findings/. It never changes.
  std::string id;
  Status status = Status::kOpen;
  /// The user's, for a dismissal.
  std::string reason;
  /// A fingerprint of the kind and the top functions, as last seen.
  std::string fault;
  std::string sanitizer = kAddress;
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
  /// The fingerprint of that harness's C file. If it has been rewritten since, the copy in the
  /// finding's folder.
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
  /// If one of the project's own programs fails too: its command line, and the file that this names.
  std::string command;
  std::string document;
  LORIMER_FIELDS(id, status, reason, fault, sanitizer, verdict, kind, function, frames, evidence, harness,
                 harnesses, code, earlier_harness, count, input, trace, version, reproducer, report, command,
                 document)

  bool is_open_bug() const { return verdict == trial::Blame::kBug && status == Status::kOpen; }
  /// Only the user changes a dismissal.
  void set_shown(bool shown) {
    if (status != Status::kDismissed) status = shown ? Status::kOpen : Status::kFixed;
  }
};

struct Findings {
  /// The open ones first, and among them the bugs.
  std::vector<Finding> findings;
  /// Inputs that ran to their end when they were replayed.
  Strings not_reproduced;
  /// Time-outs beyond the few that one triage replays.
  Strings not_replayed;
  LORIMER_FIELDS(findings, not_reproduced, not_replayed)

  long open_bugs() const { return std::ranges::count_if(findings, &Finding::is_open_bug); }
  /// The fault's name, unless a finding whose fault has since been renamed has that id.
  std::string unused_id(std::string fault) const;
};

/// None if the file is missing.
Findings load_findings(const Path& file);

/// A work directory's findings. One of format 1 is given its id and a copy of its harness, once.
Findings load_ledger(const project::Layout& layout);

/// Keys that a user has added to a finding in the file stay with it.
void save_findings(const Path& file, Findings all);

/// An input with the harness that it is for: a finding's own folder, or one below its also/.
struct Exhibit {
  Path root;

  Path input() const { return root / "input"; }
  project::HarnessLayout harness() const { return {root}; }
  Exhibit also(const std::string& name) const { return {root / "also" / name}; }
  /// Other inputs that seem to have the same cause. They are replayed too, in case they have not.
  std::vector<Exhibit> others() const;

  void keep(std::string_view bytes, std::string_view code, const harness::Description& description) const;
  /// Copies its files to a folder below also/, before it is given another input.
  void make_way() const;
};

inline Exhibit exhibit_of(const Path& file, const std::string& id) {
  return {file.parent_path() / "findings" / id};
}

/// The findings of a file as report-templates/findings.html shows them.
std::string findings_html(const Path& file);

}  // namespace lorimer::triage
