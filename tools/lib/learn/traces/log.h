// Reads what the recorder wrote during one run of a client.
#pragma once

#include "learn/facts/facts.h"
#include "learn/traces/traces.h"

namespace lorimer::traces {

struct Content {
  Document document;
  std::string bytes;
};

/// Identities and sites are numbered through the whole run.
struct Log {
  /// One for each thread.
  std::vector<Trace> traces;
  std::vector<Trace> callbacks;
  std::vector<Content> contents;
  long work = 0;
};

/// A call that never ended is left out. So is whatever spells `place`, which differs between machines.
Log read_log(std::string_view bytes, const facts::Facts& facts, const std::string& place);

/// Adds the bytes, and the beginning of long ones that were written. Returns the document's name.
std::string add_content(std::vector<Content>& contents, std::string_view bytes, const std::string& function,
                        bool written);

}  // namespace lorimer::traces
