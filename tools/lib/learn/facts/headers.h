// The public API, as a client that includes the public headers sees it.
#pragma once

#include "learn/facts/preprocess.h"
#include "target/project/project.h"

namespace lorimer::facts {

/// Where something is declared, and the comment there.
struct Declaration {
  std::string header;
  int line = 0;
  std::string doc;
};

struct Headers {
  /// The declared functions, types, macros, constants and variables. Nothing is known of any body yet.
  Facts api;
  /// The command that compiles a client; its input includes the headers.
  Command compiler;
  /// Holds the bodies of inline functions.
  Preprocessed source;
  /// Of the macros that take parameters, and by "struct name.field" of the fields that hold functions.
  std::map<std::string, Declaration> declarations;
  /// The standard headers' types, which the library's sources may use though the API does not.
  Types standard;
};

Headers read_headers(const project::Project& project, Originals& originals);

}  // namespace lorimer::facts
