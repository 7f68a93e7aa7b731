#include "learn/facts/cxx/cursors.h"

#include "base/cxx_names.h"

namespace lorimer::facts::cxx {
namespace {

std::string name_with_scopes(CXCursor declaration, bool with_inline) {
  std::string name;
  for (CXCursor part = declaration; clang_isDeclaration(part.kind) != 0;
       part = clang_getCursorSemanticParent(part)) {
    const bool is_silent = (!with_inline && clang_Cursor_isInlineNamespace(part) != 0) ||
                           (part.kind == CXCursor_EnumDecl && clang_EnumDecl_isScoped(part) == 0);
    const std::string own = spelling(part);
    if (name.empty() || (!is_silent && !own.empty() && !own.starts_with('(')))
      name.insert(0, plain_name(own) + (name.empty() ? "" : "::"));
  }
  return name;
}

}  // namespace

bool is_function(CXCursor cursor) {
  return contains(std::array{CXCursor_FunctionDecl, CXCursor_CXXMethod, CXCursor_Constructor,
                             CXCursor_Destructor, CXCursor_ConversionFunction, CXCursor_FunctionTemplate},
                  cursor.kind);
}

bool is_class(CXCursor cursor) {
  return cursor.kind == CXCursor_ClassDecl || cursor.kind == CXCursor_StructDecl;
}

bool is_scope(CXCursor cursor) {
  return is_class(cursor) ||
         contains(std::array{CXCursor_Namespace, CXCursor_UnexposedDecl, CXCursor_LinkageSpec,
                             CXCursor_UnionDecl, CXCursor_ClassTemplate,
                             CXCursor_ClassTemplatePartialSpecialization, CXCursor_FriendDecl},
                  cursor.kind);
}

bool is_private_namespace(CXCursor scope) {
  return scope.kind == CXCursor_Namespace &&
         contains(split("detail details internal impl"), lower(spelling(scope)));
}

bool is_null(CXCursor cursor) {
  return clang_Cursor_isNull(cursor) != 0 || clang_isInvalid(cursor.kind) != 0;
}

bool is_global(CXCursor variable) {
  return variable.kind == CXCursor_VarDecl && !is_function(clang_getCursorSemanticParent(variable));
}

std::string qualified_name(CXCursor declaration) {
  return name_with_scopes(declaration, false);
}

std::string key_of(CXCursor declaration) {
  // A symbol of C's has no scopes, even if it is defined in a namespace.
  const bool is_of_c = declaration.kind == CXCursor_FunctionDecl &&
                       usr_of(declaration).ends_with("@F@" + spelling(declaration));
  return is_of_c ? spelling(declaration) : name_with_scopes(declaration, true);
}

CXCursor pattern_of(CXCursor declaration) {
  const CXCursor pattern = clang_getSpecializedCursorTemplate(declaration);
  return is_null(pattern) || clang_equalCursors(pattern, declaration) != 0 ? declaration
                                                                           : pattern_of(pattern);
}

std::vector<CXCursor> parameters_of(CXCursor function) {
  std::vector<CXCursor> parameters;
  if (function.kind == CXCursor_FunctionTemplate) {
    parameters = children_of(function);
    std::erase_if(parameters, [](CXCursor child) { return child.kind != CXCursor_ParmDecl; });
  }
  for (int i = 0; i < clang_Cursor_getNumArguments(function); ++i)
    parameters.push_back(clang_Cursor_getArgument(function, i));
  return parameters;
}

void each_below(CXCursor root, const std::function<bool(CXCursor)>& visit) {
  using Visit = const std::function<bool(CXCursor)>;
  const auto step = [](CXCursor child, CXCursor, CXClientData data) {
    return (**static_cast<Visit**>(data))(child) ? CXChildVisit_Recurse : CXChildVisit_Continue;
  };
  Visit* address = &visit;
  clang_visitChildren(root, step, &address);
}

CXCursor bare(CXCursor expression) {
  const bool converts = expression.kind == CXCursor_CallExpr &&
                        clang_Cursor_getNumArguments(expression) >= 1 &&
                        clang_getCursorReferenced(expression).kind == CXCursor_Constructor &&
                        (clang_CXXConstructor_isCopyConstructor(clang_getCursorReferenced(expression)) != 0 ||
                         clang_CXXConstructor_isMoveConstructor(clang_getCursorReferenced(expression)) != 0 ||
                         is_standard_name(key_of(clang_getCursorReferenced(expression))));
  if (converts) return bare(clang_Cursor_getArgument(expression, 0));
  // Before C++17 a copy that may be elided stands round a result, and refers to no constructor.
  const std::vector<CXCursor> copied =
      expression.kind == CXCursor_CallExpr && is_null(clang_getCursorReferenced(expression))
          ? children_of(expression)
          : std::vector<CXCursor>();
  if (copied.size() == 1) return bare(copied[0]);
  const bool wraps = contains(std::array{CXCursor_UnexposedExpr, CXCursor_ParenExpr, CXCursor_CStyleCastExpr,
                                         CXCursor_CXXStaticCastExpr, CXCursor_CXXFunctionalCastExpr},
                              expression.kind);
  const std::vector<CXCursor> inside = wraps ? children_of(expression) : std::vector<CXCursor>();
  return inside.empty() || clang_isExpression(inside.back().kind) == 0 ? expression : bare(inside.back());
}

std::optional<long> integer_in(CXCursor cursor) {
  CXEvalResult result = clang_Cursor_Evaluate(cursor);
  if (result == nullptr) return std::nullopt;
  std::optional<long> value;
  if (clang_EvalResult_getKind(result) == CXEval_Int) {
    value = clang_EvalResult_isUnsignedInt(result) != 0
                ? static_cast<long>(clang_EvalResult_getAsUnsigned(result))
                : clang_EvalResult_getAsLongLong(result);
  }
  clang_EvalResult_dispose(result);
  return value;
}

}  // namespace lorimer::facts::cxx
