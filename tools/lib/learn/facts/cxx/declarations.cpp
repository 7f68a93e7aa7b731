#include "learn/facts/cxx/declarations.h"

namespace lorimer::facts::cxx {
namespace {

/// A method's definition outside its class. The class has offered it already, or keeps it to itself.
bool is_defined_apart(CXCursor function, CXCursor scope) {
  const CXCursor owner = clang_getCursorSemanticParent(function);
  const bool is_specialised = is_class(owner) && !is_null(clang_getSpecializedCursorTemplate(function));
  return !is_class(scope) && function.kind != CXCursor_FunctionDecl && !is_specialised;
}

class Walker {
 public:
  explicit Walker(Reader& reader) : reader_(reader), model_(reader.model) {}

  /// They come first, since all types are spelt with them.
  void read_aliases(CXCursor root) {
    each_below(root, [&](CXCursor cursor) {
      if (!reader_.is_public(cursor) || is_private_namespace(cursor)) return false;
      if (cursor.kind == CXCursor_TypedefDecl || cursor.kind == CXCursor_TypeAliasDecl) {
        const CXType type = clang_getCanonicalType(clang_getTypedefDeclUnderlyingType(cursor));
        if (clang_Type_getNumTemplateArguments(type) > 0 && reader_.is_public(clang_getTypeDeclaration(type)))
          model_.aliases.try_emplace(reader_.portable(spelling(type), false), qualified_name(cursor));
      }
      return is_scope(cursor) && !is_class(cursor) && cursor.kind != CXCursor_ClassTemplate &&
             cursor.kind != CXCursor_ClassTemplatePartialSpecialization;
    });
  }

  void read(CXCursor scope, bool is_offered) {
    Strings run;
    for (const CXCursor cursor : children_of(scope)) {
      const CX_CXXAccessSpecifier access = clang_getCXXAccessSpecifier(cursor);
      if (!reader_.is_public(cursor) || access == CX_CXXPrivate || access == CX_CXXProtected) continue;
      if (cursor.kind != CXCursor_VarDecl) end_family(run);
      if (cursor.kind == CXCursor_VarDecl && is_offered) {
        read_constant(cursor, run);
      } else if (cursor.kind == CXCursor_EnumDecl && is_offered) {
        read_enumerators(cursor);
      } else if (is_function(cursor)) {
        model_.member_names.insert(spelling(cursor));
        if (is_offered && !is_defined_apart(cursor, scope)) reader_.callable_for(cursor);
      } else if (is_class(cursor)) {
        const bool is_nameable = reader_.type_of(clang_getCursorType(cursor)).kind == CxxType::kClass;
        read(cursor, is_offered && is_nameable);
      } else if (is_scope(cursor)) {
        const bool is_template = cursor.kind == CXCursor_ClassTemplate ||
                                 cursor.kind == CXCursor_ClassTemplatePartialSpecialization;
        read(cursor, is_offered && !is_template && !is_private_namespace(cursor));
      }
    }
    end_family(run);
  }

 private:
  void end_family(Strings& run) {
    if (run.size() > 1) model_.facts.families.push_back(run);
    run.clear();
  }

  void read_constant(CXCursor variable, Strings& run) {
    const std::optional<long> value =
        clang_isConstQualifiedType(clang_getCursorType(variable)) != 0 ? integer_in(variable) : std::nullopt;
    if (!value) return;
    const std::string name = qualified_name(variable);
    const std::string parts = reader_.text_of(clang_Cursor_getVarDeclInitializer(variable));
    model_.facts.constants[name] = value;
    if (has_text(parts, "|")) model_.composites[name] = split(parts, " |");
    if (!has_text(parts, "|")) run.push_back(name);
  }

  void read_enumerators(CXCursor declaration) {
    reader_.type_of(clang_getCursorType(declaration));
    Strings names;
    for (const CXCursor child : children_of(declaration)) {
      if (child.kind == CXCursor_EnumConstantDecl)
        model_.facts.constants[names.emplace_back(qualified_name(child))] =
            clang_getEnumConstantDeclValue(child);
    }
    end_family(names);
  }

  Reader& reader_;
  Model& model_;
};

}  // namespace

void read_declarations(const ClangUnit& headers, Reader& reader) {
  Walker walker(reader);
  walker.read_aliases(headers.root());
  walker.read(headers.root(), true);
}

}  // namespace lorimer::facts::cxx
