// What is fit to offer to OSS-Fuzz or to a project's maintainers. Nothing is sent anywhere.
#pragma once

#include "base/text.h"
#include "target/project/layout.h"

namespace lorimer::handover {

struct Offer {
  /// The e-mail address of one of the project's committers.
  std::string contact;
  /// The project's directory in OSS-Fuzz, if it has one. It is only read.
  Path existing;
  /// CPU time for finding out what the existing harnesses reach.
  double seconds = 0;
  /// Of the copyright in the files for the project's own repository. Empty for its authors.
  std::string holder;
};

/// Writes contribution/ in the work directory, and returns what the user should know.
Strings write_contribution(const project::Layout& layout, const Offer& offer);

}  // namespace lorimer::handover
