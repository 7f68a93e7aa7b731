#include "learn/facts/clang_types.h"

namespace lorimer::facts {
namespace {

bool is_array(CXType type) {
  return type.kind == CXType_ConstantArray || type.kind == CXType_IncompleteArray ||
         type.kind == CXType_VariableArray;
}

bool is_function(CXType type) {
  return type.kind == CXType_FunctionProto || type.kind == CXType_FunctionNoProto;
}

/// Without the wrappers that only record how it was written.
CXType plain(CXType type) {
  if (type.kind == CXType_Elaborated) return plain(clang_Type_getNamedType(type));
  if (type.kind == CXType_Atomic) return plain(clang_Type_getValueType(type));
  return type.kind == CXType_Unexposed ? clang_getCanonicalType(type) : type;
}

CXType innermost(CXType type) {
  type = plain(type);
  if (type.kind == CXType_Pointer) return innermost(clang_getPointeeType(type));
  return is_array(type) ? innermost(clang_getArrayElementType(type)) : type;
}

/// Versions of clang spell a missing tag in different ways, none of which is "struct name".
bool has_tag(CXCursor tag) {
  const Strings words = split(spelling(clang_getCursorType(tag)));
  return words.size() == 2 && words[1] == spelling(tag);
}

std::vector<CXCursor> fields_of(CXType structure) {
  std::vector<CXCursor> fields;
  const auto collect = [](CXCursor field, CXClientData list) {
    static_cast<std::vector<CXCursor>*>(list)->push_back(field);
    return CXVisit_Continue;
  };
  clang_Type_visitFields(structure, collect, &fields);
  return fields;
}

std::vector<CXCursor> parameters_of(CXCursor declaration) {
  std::vector<CXCursor> parameters;
  if (declaration.kind == CXCursor_FunctionDecl) {
    for (int i = 0; i < clang_Cursor_getNumArguments(declaration); ++i)
      parameters.push_back(clang_Cursor_getArgument(declaration, i));
  } else if (clang_Cursor_isNull(declaration) == 0) {
    parameters = children_of(declaration);
    std::erase_if(parameters, [](CXCursor child) { return child.kind != CXCursor_ParmDecl; });
  }
  return parameters;
}

}  // namespace

TypeReader::TypeReader(const ClangUnit& unit, Path tree, Types& types)
    : tree_(std::move(tree)), types_(types) {
  for (const CXCursor alias : children_of(unit.root())) {
    if (alias.kind != CXCursor_TypedefDecl) continue;
    const CXType named = innermost(clang_getTypedefDeclUnderlyingType(alias));
    if (named.kind != CXType_Record && named.kind != CXType_Enum) continue;
    const CXCursor tag = clang_getTypeDeclaration(named);
    if (!has_tag(tag)) owners_.emplace_back(tag, spelling(alias));
  }
}

Type TypeReader::type_of(CXCursor declaration) {
  return read(clang_getCursorType(declaration), declaration);
}

std::string TypeReader::key_of(CXCursor tag) {
  const char* const keyword = tag.kind == CXCursor_EnumDecl    ? "enum"
                              : tag.kind == CXCursor_UnionDecl ? "union"
                                                               : "struct";
  if (has_tag(tag)) return fmt::format("{} {}", keyword, spelling(tag));
  for (const auto& [other, owner] : owners_) {
    if (clang_equalCursors(tag, other) != 0) return fmt::format("{} ({})", keyword, owner);
  }
  std::string members = span_of(tag).file.filename().string() + std::to_string(span_of(tag).first_line);
  for (const CXCursor member : children_of(tag)) members += " " + spelling(member);
  return fmt::format("{} ({})", keyword, fingerprint(members));
}

Type TypeReader::read(CXType type, CXCursor declaration) {
  const bool constant = clang_isConstQualifiedType(type) != 0;
  type = plain(type);
  if (is_function(type)) return read_function(type, declaration);
  if (type.kind != CXType_Pointer && !is_array(type)) return {base_of(type), constant};

  CXType inner = is_array(type) ? type : clang_getPointeeType(type);
  // Arrays of arrays lie in memory as one.
  long long items = 1;
  for (; is_array(inner); inner = clang_getArrayElementType(inner))
    items *= std::max(0LL, clang_getArraySize(inner));
  if (is_function(plain(inner))) return read_function(plain(inner), declaration);
  Type outer = read(inner, declaration);
  if (outer.function) outer = {"void", false, "*"};
  outer.array = is_array(type);
  // In a canonical type, the items' qualifier stands on the array.
  if (outer.array && outer.stars.empty()) outer.constant |= constant;
  outer.stars += constant && !outer.array ? "*const " : "*";
  outer.extent = outer.array && items > 0 ? std::to_string(items) : "";
  return outer;
}

Type TypeReader::read_function(CXType type, CXCursor declaration) {
  Type function = read(clang_getResultType(type), clang_getNullCursor());
  function = function.function ? Type{"void", false, "*"} : function.result();
  function.function = true;
  function.variadic = type.kind == CXType_FunctionProto && clang_isFunctionTypeVariadic(type) != 0;
  const std::vector<CXCursor> named = parameters_of(declaration);
  const size_t count = std::max(0, clang_getNumArgTypes(type));
  for (size_t i = 0; i < count; ++i) {
    if (named.size() < count) {
      function.parameters.push_back({"", read(clang_getArgType(type, i), clang_getNullCursor())});
    } else {
      // Those of a function that it returns come first.
      const CXCursor parameter = named[named.size() - count + i];
      function.parameters.push_back({spelling(parameter), type_of(parameter)});
    }
  }
  return function;
}

std::string TypeReader::base_of(CXType type) {
  const CXCursor declaration = clang_getTypeDeclaration(type);
  if (type.kind == CXType_Typedef) {
    define_alias(declaration);
    return spelling(declaration);
  }
  const long size = clang_Type_getSizeOf(type);
  if (type.kind != CXType_Record && type.kind != CXType_Enum) {
    Strings words = split(spelling(type));
    std::erase_if(words, [](const std::string& word) { return word == "const" || word == "volatile"; });
    if (size > 0) types_.sizes[join(words, " ")] = size;
    return join(words, " ");
  }
  std::string key = key_of(declaration);
  if (size < 0 || !defined_.insert(key).second) return key;
  types_.sizes[key] = size;
  if (type.kind == CXType_Enum) {
    define_enum(clang_getCursorDefinition(declaration), key);
  } else if (!is_system(declaration) || !split(key, " (").at(1).starts_with('_')) {
    // The fields of a structure with a reserved name, such as a jmp_buf's, are not for clients.
    std::vector<Variable> fields;
    read_fields(type, 0, fields);
    types_.structures[key] = std::move(fields);
  }
  return key;
}

void TypeReader::define_alias(CXCursor alias) {
  const std::string name = spelling(alias);
  if (name == "FILE" || !defined_.insert(name).second) return;
  CXType target = clang_getTypedefDeclUnderlyingType(alias);
  // The C library's private names in between say nothing.
  while (is_system(alias) && plain(target).kind == CXType_Typedef && spelling(target).starts_with("__"))
    target = clang_getTypedefDeclUnderlyingType(clang_getTypeDeclaration(plain(target)));
  Type type = read(target, alias);
  if (type.base != name) types_.typedefs[name] = std::move(type);
}

void TypeReader::define_enum(CXCursor definition, const std::string& key) {
  Strings& names = types_.enums[key];
  for (const CXCursor child : children_of(definition)) {
    if (child.kind == CXCursor_EnumConstantDecl) names.push_back(spelling(child));
  }
  // A signed enum is noted as another name of the integer that holds it.
  const std::string integer = spelling(clang_getCanonicalType(clang_getEnumDeclIntegerType(definition)));
  if (!integer.starts_with("unsigned")) types_.typedefs[key] = {integer};
}

void TypeReader::read_fields(CXType structure, long offset, std::vector<Variable>& fields) {
  for (const CXCursor field : fields_of(structure)) {
    const long start = offset + std::max(0LL, clang_Cursor_getOffsetOfField(field)) / 8;
    const CXType type = clang_getCanonicalType(clang_getCursorType(field));
    const std::string name = spelling(field);
    if (!name.empty() && !has_text(name, "(")) {
      fields.push_back({name, type_of(field), start, clang_Cursor_isBitField(field) != 0});
    } else if (type.kind == CXType_Record) {
      read_fields(type, start, fields);
    }
  }
}

bool TypeReader::is_system(CXCursor declaration) const {
  return tree_.empty() || !span_of(declaration).file.string().starts_with((tree_ / "").string());
}

Types standard_types() {
  std::string source;
  for (const std::string& header :
       split("stddef stdarg stdint stdio stdlib setjmp signal time uchar wchar wctype unistd sys/types "
             "sys/socket sys/time sys/uio")) {
    source += fmt::format("#include <{}.h>\n", header);
  }
  source += R"(void basic(_Bool, char, signed char, unsigned char, short, unsigned short, int, unsigned, long,
                          unsigned long, long long, unsigned long long, float, double, long double);)";
  const ClangUnit unit(source, {"-D_GNU_SOURCE"});
  Types types;
  TypeReader reader(unit, {}, types);
  const std::vector<CXCursor> declarations = children_of(unit.root());
  for (const CXCursor declaration : declarations) {
    if (declaration.kind == CXCursor_TypedefDecl || spelling(declaration) == "basic")
      reader.type_of(declaration);
  }
  return types;
}

}  // namespace lorimer::facts
