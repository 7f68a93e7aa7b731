#include "learn/facts/headers.h"

#include "learn/facts/clang_types.h"
#include "learn/facts/comments.h"
#include "learn/facts/constants.h"
#include "learn/facts/families.h"

namespace lorimer::facts {
namespace {

/// libclang does not expose this attribute, but prints it.
void read_nonnull(CXCursor declaration, const Types& types, Function& function) {
  constexpr std::string_view kAttribute = "__attribute__((nonnull";
  std::string text = printed(declaration);
  for (size_t i = 0; i < function.parameters.size(); ++i) {
    const std::string own = printed(clang_Cursor_getArgument(declaration, i));
    // A callback's parameters come after its own qualifiers.
    const std::string outer = own.substr(0, own.find(")("));
    const size_t star = outer.rfind('*');
    function.parameters[i].nonnull |=
        has_text(outer.substr(star + 1), "_Nonnull") || has_text(own, kAttribute);
    if (has_text(own, kAttribute)) text = replace_all(text, own, "");
  }
  for (size_t at = text.find(kAttribute); at != std::string::npos; at = text.find(kAttribute, at)) {
    at += kAttribute.size();
    const Strings positions = split(text.substr(at, text.find(')', at) - at), "(, ");
    for (size_t i = 0; i < function.parameters.size(); ++i) {
      Parameter& parameter = function.parameters[i];
      parameter.nonnull |= positions.empty() ? types.shape_of(parameter.type).pointers > 0
                                             : contains(positions, std::to_string(i + 1));
    }
  }
}

class HeaderReader {
 public:
  HeaderReader(const project::Project& project, Originals& originals, Headers& headers, const ClangUnit& unit)
      : project_(project),
        originals_(originals),
        headers_(headers),
        api_(headers.api),
        types_(unit, originals.tree(), api_.types) {}

  void read(CXCursor cursor) {
    const Span span = span_of(cursor);
    if (!contains(project_.public_files, file_of(span))) {
      if (cursor.kind == CXCursor_VarDecl) read_value_probe(cursor, api_);
    } else if (cursor.kind == CXCursor_FunctionDecl) {
      read_function(cursor);
    } else if (cursor.kind == CXCursor_VarDecl) {
      const std::string name = spelling(cursor);
      if (std::ranges::count(api_.globals, name, &Variable::name) == 0)
        api_.globals.push_back({name, types_.type_of(cursor)});
    } else if (cursor.kind == CXCursor_TypedefDecl) {
      types_.type_of(cursor);
    } else {
      read_tag(cursor);
    }
  }

  /// Once the macros' values are known.
  void sort_macros() {
    std::vector<std::pair<std::string, Place>> integers;
    std::set<std::string> seen = enumerators_;
    for (const auto& [macro, place] : headers_.source.macros) {
      if (!contains(project_.public_files, *place.file) || !seen.insert(macro.name).second) continue;
      if (api_.constants.contains(macro.name)) integers.emplace_back(macro.name, place);
      if (macro.function_like)
        headers_.declarations[macro.name] = declaration(*place.file, place.line, place.line);
    }
    std::erase_if(api_.macros, [&](const Macro& macro) { return api_.constants.contains(macro.name); });
    append(families_, macro_families(integers, originals_));
    std::ranges::stable_sort(families_, {}, [&](const Family& family) {
      return std::pair(std::ranges::find(project_.public_files, *family.place.file), family.place.line);
    });
    for (const Family& family : families_) api_.families.push_back(family.names);
  }

 private:
  std::string file_of(const Span& span) const { return span.file.lexically_relative(originals_.tree()); }

  Declaration declaration(const std::string& file, int first, int last) {
    return {file, first, doc_comment(originals_.lines(file), first, last)};
  }

  Declaration declaration(CXCursor cursor) {
    const Span span = span_of(cursor);
    return declaration(file_of(span), span.first_line, span.last_line);
  }

  void read_function(CXCursor cursor) {
    const CXAvailabilityKind availability = clang_getCursorAvailability(cursor);
    const bool defined = clang_Cursor_isNull(clang_getCursorDefinition(cursor)) == 0;
    if (availability == CXAvailability_NotAvailable) return;
    if (!defined && clang_getCursorLinkage(cursor) == CXLinkage_Internal) return;
    const auto [index, is_new] = indices_.try_emplace(spelling(cursor), api_.functions.size());
    if (is_new) {
      const Type declared = types_.type_of(cursor);
      // A typedef may stand for the whole signature.
      const Type* const type = api_.types.shape_of(declared).signature;
      const auto [header, line, doc] = declaration(cursor);
      Function function = {.name = index->first, .header = header, .line = line, .doc = doc};
      function.form = defined ? Form::kInline : Form::kSymbol;
      if (type != nullptr) {
        function.result = type->result();
        function.variadic = type->variadic;
        for (const Variable& parameter : type->parameters)
          function.parameters.push_back({parameter.name, parameter.type});
      }
      api_.functions.push_back(std::move(function));
    }
    Function& function = api_.functions[index->second];
    function.deprecated |= availability == CXAvailability_Deprecated;
    read_nonnull(cursor, api_.types, function);
  }

  void read_tag(CXCursor tag) {
    if (tag.kind != CXCursor_StructDecl && tag.kind != CXCursor_UnionDecl && tag.kind != CXCursor_EnumDecl)
      return;
    const std::string key = types_.type_of(tag).base;
    const Span span = span_of(tag);
    Family family = {{originals_.intern(file_of(span)), span.first_line}};
    for (const CXCursor member : children_of(tag)) {
      const std::string name = spelling(member);
      if (member.kind == CXCursor_EnumConstantDecl) {
        api_.constants[name] = api_.types.shape_of({key}).is_signed
                                   ? clang_getEnumConstantDeclValue(member)
                                   : static_cast<long>(clang_getEnumConstantDeclUnsignedValue(member));
        enumerators_.insert(name);
        family.names.push_back(name);
      } else if (member.kind != CXCursor_FieldDecl) {
        read_tag(member);
      } else if (api_.types.shape_of(types_.type_of(member)).base == Shape::kFunction) {
        headers_.declarations[fmt::format("{}.{}", key, name)] = declaration(member);
      }
    }
    if (!family.names.empty()) families_.push_back(std::move(family));
  }

  const project::Project& project_;
  Originals& originals_;
  Headers& headers_;
  Facts& api_;
  TypeReader types_;
  std::map<std::string, size_t> indices_;
  std::set<std::string> enumerators_;
  std::vector<Family> families_;
};

}  // namespace

Headers read_headers(const project::Project& project, Originals& originals) {
  const Strings flags = project::client_flags(project, originals.tree());
  Headers headers = {.compiler = {.arguments = {"clang", "-x", "c", "-"}, .folder = originals.tree()},
                     .standard = standard_types()};
  append(headers.compiler.arguments, flags);
  for (const std::string& header : project.headers)
    headers.compiler.input += fmt::format("#include <{}>\n", header);
  headers.source = preprocess(headers.compiler, originals);
  std::set<std::string> names;
  for (const auto& [macro, place] : headers.source.macros) {
    if (contains(project.public_files, *place.file) && !macro.body.empty() && names.insert(macro.name).second)
      headers.api.macros.push_back(macro);
  }

  const ClangUnit unit(headers.compiler.input + value_probes(headers.api.macros), flags);
  HeaderReader reader(project, originals, headers, unit);
  for (const CXCursor cursor : children_of(unit.root())) reader.read(cursor);
  reader.sort_macros();
  return headers;
}

}  // namespace lorimer::facts
