// provenance.json: what a harness was written from, which tells later whether it must be written anew.
#pragma once

#include "write/author/commission.h"

namespace lorimer::author {

struct Provenance {
  /// Fingerprints: of the settings, hints and lessons; of the sources and their recipe; of the user's files.
  std::string terms;
  std::string sources;
  std::string edits;
  /// The names of the documents that its maker wrote.
  Strings made;
  /// The triplet's.
  Strings functions;
  /// Make removes result.json before it has a triplet worked on.
  harness::Result result;
  LORIMER_FIELDS(terms, sources, edits, made, functions, result)
};

/// As things stand, without a result.
Provenance provenance_of(const Commission& commission);

std::optional<Provenance> stored_provenance(const project::HarnessLayout& home);

/// Those of the triplet's functions that the earlier one lacked.
Strings new_functions(const Provenance& earlier, const Provenance& now);

}  // namespace lorimer::author
