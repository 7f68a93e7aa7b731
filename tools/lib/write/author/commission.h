// Has one triplet's harness written and proven, and leaves result.json.
#pragma once

#include "write/stages/rollback.h"

namespace lorimer::author {

struct Commission {
  Path triplet;
  long seed = 1;
  long effort = 1;
  /// How many failures end an author's work; 0 lets the effort decide.
  long attempts = 0;
  std::string progress;
  /// A profile's file. Without one the rules work alone.
  Path model;
  long tokens = 0;
  std::string strategy;
};

/// The folder of the commission's triplet.
project::HarnessLayout home_of(const Commission& commission);

/// For work in `folder`, with the journal and the lessons of `home`.
stages::Course course_for(const Commission& commission, const project::HarnessLayout& folder,
                          const project::HarnessLayout& home, harness::Author author);

/// A harness that is there is kept if it is the user's, or if it still passes on changed sources.
harness::Result carry_out(const Commission& commission);

}  // namespace lorimer::author
