// The four stages. An author writes each part; the checks are the same whoever that is.
#pragma once

#include "learn/program/print.h"
#include "write/stages/draft.h"
#include "write/stages/workshop.h"

namespace lorimer::stages {

/// A harness before the licence, the headers and the helpers are put around it.
struct Body {
  Strings comment;
  std::vector<program::Line> lines;
  int trailer = 0;
};

/// An author who cannot write a part throws a trial::Rejection.
class Writer {
 public:
  virtual ~Writer() = default;
  virtual harness::Author author() const = 0;
  virtual void write_documents(Draft& draft) = 0;
  virtual void write_units(Draft& draft) = 0;
  virtual void write_prototype(Draft& draft) = 0;
  virtual Body write_harness(Draft& draft) = 0;
};

/// Makes a stage's part and checks it. A failed check is recorded in the draft. Stage 4 also leaves
/// harness.c, harness.json and the trial's files in the workshop's folder.
void run_stage(int number, const Workshop& workshop, Writer& writer, Draft& draft);

}  // namespace lorimer::stages
