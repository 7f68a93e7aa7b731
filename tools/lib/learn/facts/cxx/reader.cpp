#include "learn/facts/cxx/reader.h"

#include <cstring>

#include "base/cxx_names.h"
#include "base/letters.h"
#include "learn/facts/comments.h"

namespace lorimer::facts::cxx {
namespace {

constexpr size_t kLongestArgument = 64;
/// Of one template.
constexpr long kMostInstances = 8;

bool is_number(CXType type) {
  return (type.kind >= CXType_Bool && type.kind <= CXType_Double) &&
         !contains(std::array{CXType_Char16, CXType_Char32, CXType_WChar, CXType_Int128, CXType_UInt128},
                   type.kind);
}

bool is_hidden(CXCursor member) {
  const CX_CXXAccessSpecifier access = clang_getCXXAccessSpecifier(member);
  return access == CX_CXXPrivate || access == CX_CXXProtected;
}

/// Tests call such functions too. A method may still belong to what a public function hands out.
bool is_kept_private(CXCursor function) {
  for (CXCursor scope = function; function.kind != CXCursor_CXXMethod && clang_isDeclaration(scope.kind) != 0;
       scope = clang_getCursorSemanticParent(scope)) {
    if (is_private_namespace(scope)) return true;
  }
  return false;
}

/// Of the operators, only those that read or compare.
bool may_be_called(CXCursor function) {
  const std::string name = spelling(function);
  const bool is_operator = name.starts_with("operator") && !is_plain(name);
  return contains(std::array{CXCursor_FunctionDecl, CXCursor_CXXMethod, CXCursor_Constructor},
                  function.kind) &&
         (!is_operator || contains(split("[] << >> () == <"), name.substr(std::strlen("operator")))) &&
         !is_hidden(function) && !is_kept_private(function) && clang_Cursor_isVariadic(function) == 0 &&
         clang_isInvalidDeclaration(function) == 0 &&
         clang_getCursorAvailability(function) != CXAvailability_NotAvailable;
}

/// The items between the angle brackets that `text` starts with.
Strings bracketed(std::string_view text) {
  Strings items(1);
  int depth = 0;
  for (const char letter : text) {
    if ((letter == '>' || letter == ')') && --depth == 0) break;
    if (letter == ',' && depth == 1) {
      items.emplace_back();
    } else if (depth > 0) {
      items.back() += letter;
    }
    if (letter == '<' || letter == '(') ++depth;
  }
  return items;
}

}  // namespace

std::string Reader::file_of(CXCursor cursor) const {
  const std::string file = span_of(cursor).file.lexically_relative(originals_.tree());
  return file.starts_with("..") ? "" : file;
}

std::string Reader::portable(std::string name, bool with_aliases) const {
  name = replace_all(replace_all(name, "__cxx11::", ""), "std::__1::", "std::");
  for (const std::string& kind : split("string string_view istream ostream"))
    name = replace_all(name, fmt::format("std::basic_{}<char>", kind), fmt::format("std::{}", kind));
  for (const auto& [instance, alias] : model.aliases) {
    if (with_aliases) name = replace_all(name, instance, alias);
  }
  return name;
}

CxxType Reader::type_of(CXType type) {
  CxxType read;
  const bool is_size = spelling(type).ends_with("size_t") || has_text(spelling(type), "size_t *");
  type = clang_getCanonicalType(type);
  if (type.kind == CXType_LValueReference || type.kind == CXType_RValueReference) {
    read.reference = type.kind == CXType_LValueReference ? CxxType::kLeft : CxxType::kRight;
    type = clang_getPointeeType(type);
  }
  for (; type.kind == CXType_Pointer || type.kind == CXType_ConstantArray; ++read.pointers) {
    const bool is_array = type.kind == CXType_ConstantArray;
    if (is_array || clang_isConstQualifiedType(type) != 0 || read.reference == CxxType::kRight)
      read.reference = CxxType::kNone;
    read.constant = is_array && clang_isConstQualifiedType(type) != 0;
    type = is_array ? clang_getArrayElementType(type) : clang_getPointeeType(type);
  }
  read.constant |= clang_isConstQualifiedType(type) != 0;
  const CXCursor declaration = clang_getTypeDeclaration(type);
  if (type.kind == CXType_Void || is_number(type)) {
    read.kind = type.kind == CXType_Void ? CxxType::kVoid : CxxType::kNumber;
    read.name = is_size && type.kind == CXType_ULong ? "size_t" : replace_all(spelling(type), "const ", "");
  } else if (type.kind == CXType_FunctionProto && clang_isFunctionTypeVariadic(type) == 0) {
    read.kind = CxxType::kFunction;
    read.arguments.push_back(type_of(clang_getResultType(type)));
    for (int i = 0; i < clang_getNumArgTypes(type); ++i)
      read.arguments.push_back(type_of(clang_getArgType(type, i)));
  } else if (type.kind == CXType_Enum || type.kind == CXType_Record) {
    read.name = portable(spelling(clang_getCanonicalType(clang_getCursorType(declaration))));
    const bool can_be_named =
        !has_text(read.name, "(anonymous") && !has_text(read.name, " at /") && !is_hidden(declaration);
    if (can_be_named)
      type.kind == CXType_Enum ? read_enum(declaration, read) : read_class(declaration, read, type);
  }
  return read;
}

void Reader::read_class(CXCursor declaration, CxxType& type, CXType canonical) {
  bool is_clients = !file_of(declaration).empty() && !is_public(declaration) &&
                    !is_public(clang_getCanonicalCursor(declaration));
  if (clang_Type_getNumTemplateArguments(canonical) >= 0) type.family = qualified_name(declaration);
  for (int i = 0; i < clang_Type_getNumTemplateArguments(canonical); ++i) {
    const CXType argument = clang_Type_getTemplateArgumentAsType(canonical, i);
    if (argument.kind == CXType_Invalid) continue;
    type.arguments.push_back(type_of(argument));
    is_clients |= type.arguments.back().kind == CxxType::kOther && !type.arguments.back().name.empty() &&
                  has_text(type.name, type.arguments.back().name);
  }
  // The library's own exceptions are known by their bases.
  const auto [entry, is_new] = model.classes.try_emplace(type.name);
  if (!is_clients) type.kind = CxxType::kClass;
  entry->second.ours |= !is_clients && !file_of(declaration).empty();
  if (is_clients && is_new) entry->second.traits = Traits();
  const CXCursor definition = clang_getCursorDefinition(declaration);
  if (is_new && !is_null(definition)) read_members(definition, type.name);
}

void Reader::read_members(CXCursor definition, const std::string& name) {
  const bool ours = model.classes.at(name).ours;
  for (const CXCursor member : children_of(definition)) {
    CxxClass& known = model.classes.at(name);
    if (member.kind == CXCursor_CXXBaseSpecifier && !is_hidden(member)) {
      const CxxType base = type_of(clang_getCursorType(member));
      if (!model.classes.contains(base.name)) continue;
      known.bases.push_back(base.name);
      known.pure.insert(model.classes.at(base.name).pure.begin(), model.classes.at(base.name).pure.end());
    } else if (ours && member.kind == CXCursor_FieldDecl && !is_hidden(member)) {
      known.fields.push_back({spelling(member), type_of(clang_getCursorType(member))});
    } else if (ours && member.kind == CXCursor_CXXMethod) {
      const std::string signature =
          spelling(member) + spelling(clang_getCanonicalType(clang_getCursorType(member)));
      known.pure.erase(signature);
      if (clang_CXXMethod_isPureVirtual(member) != 0) known.pure[signature] = read_function(member);
    }
  }
}

void Reader::read_enum(CXCursor declaration, CxxType& type) {
  if (!is_public(declaration) && type.name != "std::byte") return;
  const std::string key = "enum " + structure_for(type.name).substr(std::strlen("struct "));
  Facts& facts = model.facts;
  type.kind = CxxType::kEnum;
  if (facts.types.enums.contains(key)) return;
  facts.cxx->classes[key] = {type.name};
  facts.types.sizes[key] = clang_Type_getSizeOf(clang_getCursorType(declaration));
  const std::string integer = spelling(clang_getCanonicalType(clang_getEnumDeclIntegerType(declaration)));
  if (!integer.starts_with("unsigned")) facts.types.typedefs[key] = {integer};
  Strings& names = facts.types.enums[key];
  for (const CXCursor child : children_of(clang_getCursorDefinition(declaration))) {
    if (child.kind != CXCursor_EnumConstantDecl) continue;
    const bool is_of_instance = clang_equalCursors(pattern_of(clang_getCursorSemanticParent(declaration)),
                                                   clang_getCursorSemanticParent(declaration)) == 0;
    names.push_back(is_of_instance ? type.name + "::" + spelling(child) : qualified_name(child));
    facts.constants[names.back()] = clang_getEnumConstantDeclValue(child);
  }
}

std::string Reader::text_of(CXCursor expression) const {
  const CXCursor inner = bare(expression);
  const CXCursor named = clang_getCursorReferenced(inner);
  const std::vector<CXCursor> operands = children_of(inner);
  if (inner.kind == CXCursor_CXXNullPtrLiteralExpr || inner.kind == CXCursor_GNUNullExpr) return "NULL";
  if (inner.kind == CXCursor_StringLiteral)
    return spelling(inner).size() > kLongestArgument ? "" : spelling(inner);
  if (inner.kind == CXCursor_DeclRefExpr || inner.kind == CXCursor_MemberRefExpr)
    return model.facts.constants.contains(qualified_name(named)) ? qualified_name(named) : spelling(named);
  const auto is_constant = [&](CXCursor operand) {
    const Strings names = split(text_of(operand), " |");
    return !names.empty() && model.facts.constants.contains(names[0]);
  };
  if (inner.kind == CXCursor_BinaryOperator && std::ranges::all_of(operands, is_constant))
    return text_of(operands[0]) + " | " + text_of(operands[1]);
  const bool is_literal =
      contains(std::array{CXCursor_IntegerLiteral, CXCursor_CXXBoolLiteralExpr, CXCursor_CharacterLiteral},
               inner.kind);
  if (is_literal) return std::to_string(integer_in(inner).value_or(0));
  if (inner.kind != CXCursor_UnaryOperator) return "";
  // The address of an object, or what a pointer leads to, is that object.
  return bare(operands[0]).kind == CXCursor_IntegerLiteral ? std::to_string(integer_in(inner).value_or(0))
                                                           : text_of(operands[0]);
}

/// Those that the call's arguments do not settle, in their brackets.
std::string Reader::template_arguments(CXCursor function) const {
  const CXCursor pattern = pattern_of(function);
  if (pattern.kind != CXCursor_FunctionTemplate) return "";
  Strings deduced;
  for (const CXCursor parameter : parameters_of(pattern))
    append(deduced, split(spelling(clang_getCursorType(parameter)), " <>,&*.:()[]"));
  size_t count = 0;
  size_t needed = 0;
  for (const CXCursor child : children_of(pattern)) {
    if (child.kind != CXCursor_TemplateTypeParameter && child.kind != CXCursor_NonTypeTemplateParameter)
      continue;
    ++count;
    if (!contains(deduced, spelling(child)) && !has_text(printed(child), " = ") &&
        !has_text(printed(child), "..."))
      needed = count;
  }
  const std::string text = printed(function);
  const size_t start = text.find(spelling(function) + "<");
  if (needed == 0 || start == std::string::npos) return "";
  Strings arguments = bracketed(std::string_view(text).substr(start + spelling(function).size()));
  arguments.resize(std::min(arguments.size(), needed));
  return portable("<" + join(arguments, ",") + ">");
}

Callable Reader::read_function(CXCursor function) {
  const CXCursor parent = clang_getCursorSemanticParent(function);
  const CXCursor pattern = clang_getCanonicalCursor(pattern_of(function));
  const Span span = span_of(pattern);
  Callable read = {.callee = spelling(function) + template_arguments(function),
                   .key = key_of(function),
                   .result = type_of(clang_getCursorResultType(function)),
                   .constant = clang_CXXMethod_isConst(function) != 0,
                   .never_throws = clang_getCursorExceptionSpecificationType(function) ==
                                   CXCursor_ExceptionSpecificationKind_BasicNoexcept,
                   .is_instance = clang_equalCursors(pattern_of(function), function) == 0,
                   .deprecated = clang_getCursorAvailability(function) == CXAvailability_Deprecated,
                   .header = file_of(pattern).empty() ? span.file.string() : file_of(pattern),
                   .line = span.first_line};
  read.doc = doc_comment(originals_.lines(read.header), span.first_line, span.last_line);
  if (!is_class(parent)) {
    const std::string name = qualified_name(function);
    read.callee.insert(0, name.substr(0, name.size() - spelling(function).size()));
  } else if (const CxxType owner = type_of(clang_getCursorType(parent));
             clang_CXXMethod_isStatic(function) != 0) {
    read.callee.insert(0, owner.name + "::");
  } else {
    read.way = function.kind == CXCursor_Constructor ? Way::kConstructor : Way::kMethod;
    read.owner = owner.kind == CxxType::kClass ? owner.name : "";
  }
  const std::vector<CXCursor> declared = parameters_of(pattern);
  for (const CXCursor parameter : parameters_of(function)) {
    const size_t index = read.parameters.size();
    CxxParameter& one = read.parameters.emplace_back(
        CxxParameter{spelling(parameter), type_of(clang_getCursorType(parameter))});
    const CXCursor usual =
        index < declared.size() ? clang_Cursor_getVarDeclInitializer(declared[index]) : clang_getNullCursor();
    one.optional = !is_null(usual);
    if (one.optional) one.usual = text_of(usual);
    if (one.usual == "0" && one.type.pointers > 0) one.usual = "NULL";
  }
  return read;
}

/// The API may take an object of another library's class. A constructor with which a client makes one then
/// counts as the project's own.
bool Reader::adopts(CXCursor function) {
  if (function.kind != CXCursor_Constructor || !file_of(function).empty() ||
      is_standard_name(key_of(function)))
    return false;
  Strings ancestry =
      model.ancestry(type_of(clang_getCursorType(clang_getCursorSemanticParent(function))).name);
  std::erase_if(ancestry, [&](const std::string& name) {
    return is_standard_name(name) || !model.classes.contains(name);
  });
  const auto takes_one = [&](const Callable& callable) {
    return Path(callable.header).is_relative() &&
           std::ranges::any_of(callable.parameters,
                               [&](const CxxParameter& one) { return contains(ancestry, one.type.name); });
  };
  if (std::ranges::none_of(model.callables, takes_one)) return false;
  for (const std::string& name : ancestry) model.classes.at(name).ours = true;
  return true;
}

std::optional<size_t> Reader::callable_for(CXCursor function) {
  const std::string usr = usr_of(function);
  if (const auto known = model.known.find(usr); known != model.known.end()) return known->second;
  if (!may_be_called(function) ||
      !(is_public(clang_getCanonicalCursor(pattern_of(function))) || adopts(function)))
    return std::nullopt;
  Callable read = read_function(function);
  const auto is_sibling = [&](const Callable& other) {
    return other.header == read.header && other.line == read.line && other.owner == read.owner;
  };
  if ((read.way != Way::kFunction && read.owner.empty()) ||
      (read.is_instance && std::ranges::count_if(model.callables, is_sibling) >= kMostInstances))
    return std::nullopt;
  model.callables.push_back(std::move(read));
  return model.known[usr] = model.callables.size() - 1;
}

}  // namespace lorimer::facts::cxx
