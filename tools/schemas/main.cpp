#include "base/schema.h"
#include "base/tool.h"
#include "learn/facts/facts.h"
#include "learn/graph/graph.h"
#include "learn/probe/knowledge.h"
#include "learn/traces/traces.h"
#include "measure/benchmark/benchmark.h"
#include "measure/blind/blind.h"
#include "measure/field/field.h"
#include "measure/results/comparison.h"
#include "prove/coverage/inventory_file.h"
#include "prove/harness/result.h"
#include "prove/triage/findings.h"
#include "prove/trial/trial.h"
#include "ship/audit/audit.h"
#include "ship/handover/check.h"
#include "ship/hunt/hunt.h"
#include "ship/pipeline/selection.h"
#include "ship/report/summary.h"
#include "ship/rescue/rescue.h"
#include "target/project/origin.h"
#include "write/stages/draft.h"
#include "write/stages/steering.h"

using namespace lorimer;

namespace {

template <class T>
void write(const Path& folder, const std::string& name) {
  write_file(folder / (name + ".json"), json_text(Schema::of_file<T>(name)) + "\n");
}

}  // namespace

int main(int argc, char** argv) {
  const Tool tool = {"schemas", "Writes a JSON Schema for each file that the tools exchange.", {"FOLDER"}};
  return tool.run(argc, argv, [](const Arguments& arguments) {
    const Path folder = arguments.path("FOLDER");
    write<project::Origin>(folder, "origin");
    write<project::Project>(folder, "project");
    write<facts::Facts>(folder, "facts");
    write<traces::Traces>(folder, "traces");
    write<probe::Knowledge>(folder, "contracts");
    write<graph::Labels>(folder, "labels");
    write<graph::Graph>(folder, "sfg");
    write<graph::Triplets>(folder, "triplets");
    write<graph::Triplet>(folder, "triplet");
    write<stages::Draft>(folder, "stage");
    write<stages::Steering>(folder, "steering");
    write<harness::Description>(folder, "harness");
    write<harness::Result>(folder, "result");
    write<harness::Lessons>(folder, "lessons");
    write<trial::Verdict>(folder, "trial");
    write<coverage::Coverage>(folder, "coverage");
    write<coverage::InventoryFile>(folder, "inventory");
    write<triage::Findings>(folder, "findings");
    write<pipeline::Selection>(folder, "selection");
    write<report::Summary>(folder, "summary");
    write<hunt::Yield>(folder, "fuzz");
    write<audit::Audit>(folder, "audit");
    write<rescue::Ruling>(folder, "prove");
    write<rescue::Rescue>(folder, "rescue");
    write<handover::Acceptance>(folder, "check");
    write<results::Comparison>(folder, "compare");
    write<campaign::Batch>(folder, "batch");
    write<campaign::Trial>(folder, "batch-trial");
    write<results::Results>(folder, "results");
    write<mutation::Figures>(folder, "figures");
    write<benchmark::Results>(folder, "known-bugs");
    write<field::Field>(folder, "field");
    write<blind::Blindness>(folder, "blind");
  });
}
