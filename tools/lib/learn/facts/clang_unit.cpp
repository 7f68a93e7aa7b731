#include "learn/facts/clang_unit.h"

#include "base/error.h"
#include "base/process.h"

namespace lorimer::facts {
namespace {

std::string take(CXString text) {
  const char* const letters = clang_getCString(text);
  std::string copy = letters == nullptr ? "" : letters;
  clang_disposeString(text);
  return copy;
}

/// Where stddef.h and its like are. The library cannot always find them by itself.
const std::string& resource_folder() {
  static const std::string folder = trim(run_checked({{"clang", "-print-resource-dir"}}).out);
  return folder;
}

}  // namespace

ClangUnit::ClangUnit(const std::string& source, const Strings& flags)
    : index_(clang_createIndex(0, 0), clang_disposeIndex), unit_(nullptr, clang_disposeTranslationUnit) {
  std::vector<const char*> arguments = {"-w", "-ferror-limit=0", "-resource-dir", resource_folder().c_str()};
  for (const std::string& flag : flags) arguments.push_back(flag.c_str());
  CXUnsavedFile file = {"/client.c", source.data(), source.size()};
  unit_.reset(clang_parseTranslationUnit(index_.get(), file.Filename, arguments.data(),
                                         static_cast<int>(arguments.size()), &file, 1,
                                         CXTranslationUnit_KeepGoing));
  if (!unit_) throw Error("libclang could not read the headers");
}

Span span_of(CXCursor cursor) {
  const CXSourceRange extent = clang_getCursorExtent(cursor);
  CXFile file = nullptr;
  unsigned first = 0;
  unsigned last = 0;
  clang_getExpansionLocation(clang_getRangeStart(extent), &file, &first, nullptr, nullptr);
  clang_getExpansionLocation(clang_getRangeEnd(extent), nullptr, &last, nullptr, nullptr);
  return {Path(take(clang_getFileName(file))).lexically_normal(), static_cast<int>(first),
          static_cast<int>(last)};
}

std::string spelling(CXCursor cursor) {
  return take(clang_getCursorSpelling(cursor));
}

std::string spelling(CXType type) {
  return take(clang_getTypeSpelling(type));
}

std::string usr_of(CXCursor declaration) {
  return take(clang_getCursorUSR(declaration));
}

std::vector<CXCursor> children_of(CXCursor cursor) {
  std::vector<CXCursor> children;
  const auto collect = [](CXCursor child, CXCursor, CXClientData list) {
    static_cast<std::vector<CXCursor>*>(list)->push_back(child);
    return CXChildVisit_Continue;
  };
  clang_visitChildren(cursor, collect, &children);
  return children;
}

std::string printed(CXCursor declaration) {
  CXPrintingPolicy policy = clang_getCursorPrintingPolicy(declaration);
  clang_PrintingPolicy_setProperty(policy, CXPrintingPolicy_TerseOutput, 1);
  std::string text = take(clang_getCursorPrettyPrinted(declaration, policy));
  clang_PrintingPolicy_dispose(policy);
  return text;
}

}  // namespace lorimer::facts
