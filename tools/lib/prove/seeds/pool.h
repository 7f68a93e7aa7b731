// The seed pool: everything in a project that might be a valid input. Each trial takes what suits it.
#pragma once

#include "target/project/project.h"

namespace lorimer::seeds {

enum class Kind { kSample, kCutSample, kLiteral, kScriptCase, kEncoded, kRecorded };
LORIMER_NAMES(Kind, "sample", "cut-sample", "literal", "script-case", "encoded", "recorded")

struct Candidate {
  Kind kind = Kind::kSample;
  /// The file that it came from, relative to source/. Of a recorded one, the function.
  std::string origin;
  std::string bytes;
};

/// In the order in which a trial with a short budget should try them.
using Pool = std::vector<Candidate>;

Pool collect_pool(const project::Layout& layout);

/// Writes seed-pool/, whole or not at all: a file for each candidate, and index.json.
void save_pool(const project::Layout& layout, const Pool& pool);

/// What was saved, and then the files in Layout::written().
Pool load_pool(const project::Layout& layout);

inline Strings documents_in(const Pool& pool) {
  Strings documents;
  for (const Candidate& candidate : pool) documents.push_back(candidate.bytes);
  return documents;
}

}  // namespace lorimer::seeds
