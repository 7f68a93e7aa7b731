#include "learn/facts/cxx/bodies.h"

#include "base/cxx_names.h"
#include "base/letters.h"
#include "learn/facts/tokens.h"

namespace lorimer::facts::cxx {
namespace {

bool is_in_template(CXCursor definition) {
  return clang_isDeclaration(definition.kind) != 0 &&
         (contains(std::array{CXCursor_FunctionTemplate, CXCursor_ClassTemplate,
                              CXCursor_ClassTemplatePartialSpecialization},
                   definition.kind) ||
          is_in_template(clang_getCursorSemanticParent(definition)));
}

/// The words that a bracket follows.
void add_called_words(std::string_view line, std::set<std::string>& words) {
  line = line.substr(0, line.find("//"));
  for (size_t end = line.find_first_of("(<"); end != std::string::npos;
       end = line.find_first_of("(<", end + 1)) {
    size_t start = end;
    while (start > 0 && is_word_letter(line[start - 1])) --start;
    if (start < end) words.emplace(line.substr(start, end - start));
  }
}

/// In a template a call has no name yet, and only a part of its callee has.
bool fails_assertion(CXCursor part) {
  if (part.kind != CXCursor_CallExpr) return false;
  for (auto below = children_of(part); !below.empty(); below = children_of(below[0])) {
    if (spelling(below[0]) == "__assert_fail") return true;
  }
  return false;
}

/// What an assertion or a `throw` says is no word of the input.
void drop_messages(CXCursor definition, std::set<std::string>& tokens) {
  each_below(definition, [&](CXCursor part) {
    if (part.kind != CXCursor_CXXThrowExpr && !fails_assertion(part)) return true;
    each_below(part, [&](CXCursor inner) {
      if (inner.kind == CXCursor_StringLiteral) tokens.erase(token_in(spelling(inner)));
      return true;
    });
    return false;
  });
}

std::string scope_of(const std::string& key) {
  return key.substr(0, key.size() - member_name(key).size());
}

}  // namespace

void Bodies::read(const ClangUnit& unit) {
  each_below(unit.root(), [&](CXCursor cursor) {
    if (reader_.file_of(cursor).empty()) return false;
    const bool is_node = (is_function(cursor) || is_global(cursor)) && clang_isCursorDefinition(cursor) != 0;
    if (is_node && seen_.insert(usr_of(cursor)).second) read_definition(cursor);
    return is_scope(cursor);
  });
}

void Bodies::read_definition(CXCursor definition) {
  const std::string key = key_of(definition);
  const std::string file = reader_.file_of(definition);
  code_[key];
  if (is_function(definition)) summaries[key].file = file;
  if (definition.kind == CXCursor_Constructor)
    code_[key].refers.insert(scope_of(key) + "~" + member_name(key));
  each_below(definition, [&](CXCursor part) {
    read_part(part, key, definition);
    return true;
  });
  drop_messages(definition, code_[key].tokens);
  if (!is_function(definition) || !is_in_template(definition)) return;
  const Span span = span_of(definition);
  std::set<std::string> words;
  for (int line = span.first_line; line <= span.last_line; ++line)
    add_called_words(originals_.line({originals_.intern(file), line}), words);
  // Its own name stands in its head.
  words.erase(member_name(key));
  spelt_calls_[key].merge(words);
}

void Bodies::read_part(CXCursor part, const std::string& key, CXCursor definition) {
  Code& code = code_[key];
  code.branches +=
      contains(std::array{CXCursor_IfStmt, CXCursor_ForStmt, CXCursor_WhileStmt, CXCursor_DoStmt,
                          CXCursor_CaseStmt, CXCursor_ConditionalOperator, CXCursor_CXXForRangeStmt},
               part.kind)
          ? 1
          : 0;
  if (part.kind == CXCursor_StringLiteral) {
    if (const std::string token = token_in(spelling(part)); !token.empty()) code.tokens.insert(token);
  } else if (part.kind == CXCursor_CXXThrowExpr) {
    code.calls.insert(kThrow);
    for (const CXCursor thrown : children_of(part))
      reader_.model.thrown.insert(reader_.type_of(clang_getCursorType(thrown)).name);
  } else if (part.kind == CXCursor_CXXNewExpr) {
    summaries[key].allocates = true;
  } else if (part.kind == CXCursor_CXXDeleteExpr) {
    code.calls.insert("free");
    const std::vector<CXCursor> parameters = parameters_of(definition);
    each_below(part, [&](CXCursor inner) {
      for (size_t i = 0; i < parameters.size(); ++i) {
        if (clang_equalCursors(clang_getCursorReferenced(inner), parameters[i]) != 0)
          summaries[key].deleted.insert(i);
      }
      return inner.kind != CXCursor_MemberRefExpr;
    });
  } else if (part.kind == CXCursor_CallExpr || part.kind == CXCursor_DeclRefExpr) {
    const CXCursor named = clang_getCursorReferenced(part);
    if (!is_function(named) && !is_global(named)) return;
    const std::string other = key_of(named);
    if (is_standard_name(other)) return;
    (part.kind == CXCursor_CallExpr && is_function(named) ? code.calls : code.refers).insert(other);
    if (other == "malloc" || other == "calloc") summaries[key].allocates = true;
    if (clang_CXXMethod_isVirtual(named) != 0) virtual_calls_[key].insert(spelling(named));
  }
}

void Bodies::add_to(std::map<std::string, Code>& code) const {
  std::map<std::string, Strings> by_name;
  for (const auto& [key, summary] : summaries) by_name[member_name(key)].push_back(key);
  for (const auto& [key, node] : code_) {
    Code& added = code[key] = node;
    std::erase_if(added.refers, [&](const std::string& other) { return added.calls.contains(other); });
  }
  for (const auto& [key, names] : virtual_calls_) {
    for (const std::string& name : names)
      code[key].may_call.insert(by_name[name].begin(), by_name[name].end());
  }
  for (const auto& [key, names] : spelt_calls_) {
    for (const std::string& name : names) {
      const auto is_known = [&, &calls = code[key].calls](const std::string& one) {
        return calls.contains(one);
      };
      if (contains(by_name[name], scope_of(key) + name)) {
        code[key].calls.insert(scope_of(key) + name);
      } else if (std::ranges::none_of(by_name[name], is_known)) {
        code[key].refers.insert(by_name[name].begin(), by_name[name].end());
      }
    }
  }
}

}  // namespace lorimer::facts::cxx
