// A piece of C or C++ as libclang understands it.
#pragma once

#include <clang-c/Index.h>

#include <memory>

#include "base/files.h"
#include "base/text.h"

namespace lorimer::facts {

class ClangUnit {
 public:
  /// Errors in `source` spoil only the declarations that hold them.
  ClangUnit(const std::string& source, const Strings& flags);

  CXCursor root() const { return clang_getTranslationUnitCursor(unit_.get()); }

 private:
  std::unique_ptr<void, void (*)(CXIndex)> index_;
  std::unique_ptr<CXTranslationUnitImpl, void (*)(CXTranslationUnit)> unit_;
};

/// Where a declaration stands; for one made by a macro, where that is used.
struct Span {
  Path file;
  int first_line = 0;
  int last_line = 0;
};

Span span_of(CXCursor cursor);
std::string spelling(CXCursor cursor);
std::string spelling(CXType type);
/// The same for one declaration in every unit.
std::string usr_of(CXCursor declaration);
std::vector<CXCursor> children_of(CXCursor cursor);

/// A declaration with its attributes, and without a body.
std::string printed(CXCursor declaration);

}  // namespace lorimer::facts
