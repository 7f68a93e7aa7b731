// The names of everything under $WORKDIR/<project>/. pipelines/ repeats only those that are Make's targets.
#pragma once

#include "base/files.h"
#include "base/record.h"

namespace lorimer::project {

/// How a copy of the sources is instrumented: ASan with libFuzzer's feedback, or llvm-cov's counters.
enum class Variant { kAddress, kCoverage };
LORIMER_NAMES(Variant, "address", "coverage")

/// The folder of one triplet.
struct HarnessLayout {
  Path root;

  Path triplet() const { return root / "triplet.json"; }
  Path stage(int number) const { return root / fmt::format("stage{}.json", number); }
  Path steering() const { return root / "steering.json"; }
  Path journal() const { return root / "journal.jsonl"; }
  /// harness.cc if that is there, or else harness.c.
  Path source() const { return source(fs::exists(source(true))); }
  Path source(bool is_cxx) const { return root / (is_cxx ? "harness.cc" : "harness.c"); }
  Path description() const { return root / "harness.json"; }
  Path seeds() const { return root / "seeds"; }
  Path dictionary() const { return root / "harness.dict"; }
  Path crashes() const { return root / "crashes"; }
  Path coverage() const { return root / "coverage.json"; }
  Path inventory() const { return root / "inventory.json"; }
  /// What an encoder wrote in its trial: seeds for the decoders.
  Path outputs() const { return root / "outputs"; }
  /// Failures that triage blamed on this harness, for the next rollback to avoid.
  Path lessons() const { return root / "lessons.json"; }
  Path trial() const { return root / "trial.json"; }
  Path result() const { return root / "result.json"; }
  /// What the proven harness was written from.
  Path provenance() const { return root / "provenance.json"; }
  /// The user's files in this folder.
  Path edits() const { return root / "edits.json"; }
};

class Layout {
 public:
  explicit Layout(const Path& root) : root_(fs::weakly_canonical(fs::absolute(root))) {}

  /// The work directory that holds `file`: the nearest folder above it with a project.json.
  static Layout around(const Path& file);

  const Path& root() const { return root_; }
  /// The user's values for one part of the pipeline, rewritten only when they change.
  Path settings(const std::string& part) const { return root_ / "settings" / (part + ".json"); }
  Path log(const std::string& name) const { return root_ / "logs" / (name + ".log"); }
  /// Room for a step's unfinished output, on the same file system as the finished one.
  Path scratch(const std::string& name) const { return root_ / "scratch" / name; }
  /// Tells the files that Lorimer wrote from the user's.
  Path custody() const { return root_ / "custody.txt"; }
  /// Copies of files that may be the user's and had to make way.
  Path earlier() const { return root_ / "earlier"; }
  /// The user's files in oss-fuzz/.
  Path edits() const { return root_ / "edits.json"; }
  Path origin() const { return root_ / "origin.json"; }
  Path recipe() const { return root_ / "recipe.yaml"; }
  Path source() const { return root_ / "source"; }
  /// A built copy of the sources.
  Path tree(Variant variant) const { return root_ / "build" / name_of(variant); }
  Path compile_commands() const { return root_ / "compile_commands.json"; }
  Path project() const { return root_ / "project.json"; }
  Path facts() const { return root_ / "facts.json"; }
  Path traces() const { return root_ / "traces.json"; }
  /// The bytes that went into and out of the library while its clients ran, each under its fingerprint.
  Path recorded() const { return root_ / "recorded"; }
  Path contracts() const { return root_ / "contracts.json"; }
  /// The documents that the library itself wrote under `probe`, each under its fingerprint.
  Path written() const { return root_ / "written"; }
  /// Holds the program that runs the probes.
  Path executor() const { return root_ / "build" / "executor"; }
  Path labels() const { return root_ / "labels.json"; }
  Path sfg() const { return root_ / "sfg.json"; }
  Path sfg_picture() const { return root_ / "sfg.svg"; }
  Path triplets() const { return root_ / "triplets.json"; }
  /// Candidate seeds, from which each trial takes those that its harness accepts.
  Path seed_pool() const { return root_ / "seed-pool"; }
  Path harnesses() const { return root_ / "harnesses"; }
  HarnessLayout harness(const std::string& id) const { return {harnesses() / id}; }
  Path oss_fuzz() const { return root_ / "oss-fuzz"; }
  /// Where the emitted build.sh is run.
  Path proof() const { return root_ / "build" / "oss-fuzz"; }
  Path selection() const { return root_ / "selection.json"; }
  Path corpus(const std::string& target) const { return root_ / "corpus" / target; }
  /// Inputs on which `fuzz` saw a target fail, until they have been triaged.
  Path untriaged(const std::string& target) const { return root_ / "untriaged" / target; }
  Path fuzzing() const { return root_ / "fuzz.json"; }
  Path audit() const { return root_ / "audit.json"; }
  Path comparison() const { return root_ / "compare.json"; }
  Path summary() const { return root_ / "summary.json"; }
  Path findings() const { return root_ / "findings.json"; }
  Path report() const { return root_ / "report" / "index.html"; }

 private:
  Path root_;
};

}  // namespace lorimer::project
