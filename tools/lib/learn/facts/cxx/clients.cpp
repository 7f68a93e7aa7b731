#include "learn/facts/cxx/clients.h"

#include <cmath>

#include "base/regex.h"

namespace lorimer::facts::cxx {
namespace {

constexpr size_t kMostFiles = 80;
constexpr size_t kMostBytes = 600 << 10;
/// What a file costs beyond its bytes.
constexpr size_t kBytesOfAFile = 4 << 10;
constexpr size_t kMostCalls = 150;
constexpr int kEnoughExamples = 16;

/// In turn, the file that names most that is new for its size. What two files name is no longer new.
Strings chosen_clients(const project::Project& project, const Path& tree, const Model& model) {
  struct Candidate {
    std::string file;
    size_t bytes;
    std::set<std::string> names;
  };
  std::vector<Candidate> waiting;
  for (const std::string& file : project.client_sources) {
    if (Path(file).extension() == ".c" || !fs::exists(tree / file)) continue;
    const std::string code = read_file(tree / file);
    Candidate& candidate = waiting.emplace_back(Candidate{file, code.size() + kBytesOfAFile});
    for (const std::string& word : identifiers_in(replace_all(code, "::", " "))) {
      if (model.member_names.contains(word)) candidate.names.insert(word);
    }
  }
  Strings chosen;
  std::map<std::string, int> seen;
  const auto worth = [&](const Candidate& one) {
    double gain = 0;
    for (const std::string& name : one.names) gain += seen[name] == 0 ? 4 : seen[name] < 3 ? 1 : 0;
    return gain / std::sqrt(static_cast<double>(one.bytes));
  };
  for (size_t bytes = 0; !waiting.empty() && chosen.size() < kMostFiles && bytes < kMostBytes;) {
    const auto best = std::ranges::max_element(waiting, {}, worth);
    if (worth(*best) == 0) break;
    for (const std::string& name : best->names) ++seen[name];
    bytes += best->bytes;
    chosen.push_back(best->file);
    waiting.erase(best);
  }
  return chosen;
}

/// The folders in which the tree keeps what the clients include, such as their test framework.
std::vector<Path> searched_folders(const Strings& clients, const Path& tree) {
  static const std::regex include = regex_of(R"re(^\s*#\s*include\s*[<"]([^>"]+\.\w+)[>"])re");
  Strings names;
  for (const std::string& client : clients) {
    for (const std::string& line : lines_of(read_file(tree / client))) {
      if (std::smatch match; line.size() < 200 && std::regex_search(line, match, include))
        add_once(names, match[1]);
    }
  }
  std::vector<Path> folders;
  for (const std::string file : files_below(tree)) {
    for (const std::string& name : names) {
      if (file.ends_with("/" + name)) add_once(folders, Path(file.substr(0, file.size() - name.size() - 1)));
    }
  }
  return folders;
}

class ClientReader {
 public:
  explicit ClientReader(Reader& reader) : reader_(reader) {}

  void read_function(CXCursor definition) {
    sites_.clear();
    read(definition, "", false);
    const auto is_rare = [&](const Site& site) { return examples_[site.callable] < kEnoughExamples; };
    if (std::ranges::none_of(sites_, is_rare)) return;
    sites_.resize(std::min(sites_.size(), kMostCalls));
    std::set<size_t> called;
    for (const Site& site : sites_) called.insert(site.callable);
    for (const size_t callable : called) ++examples_[callable];
    reader_.model.clients.emplace_back(
        fmt::format("{}:{}", reader_.file_of(definition), span_of(definition).first_line), sites_);
  }

 private:
  /// Returns what the value goes by. `target` is the variable that takes it.
  std::string read(CXCursor cursor, const std::string& target, bool in_loop) {
    cursor = clang_isExpression(cursor.kind) != 0 ? bare(cursor) : cursor;
    in_loop |= contains(std::array{CXCursor_ForStmt, CXCursor_WhileStmt, CXCursor_DoStmt}, cursor.kind);
    const CXCursor callee = clang_getCursorReferenced(cursor);
    if (cursor.kind == CXCursor_CallExpr && is_function(callee))
      return read_call(cursor, callee, target, in_loop);
    const std::vector<CXCursor> children = children_of(cursor);
    if (cursor.kind == CXCursor_CXXCatchStmt && children[0].kind == CXCursor_VarDecl)
      reader_.model.caught.insert(reader_.type_of(clang_getCursorType(children[0])).name);
    const std::string inner = cursor.kind == CXCursor_VarDecl      ? spelling(cursor)
                              : cursor.kind == CXCursor_CXXNewExpr ? target
                                                                   : "";
    for (const CXCursor child : children) read(child, inner, in_loop);
    return clang_isExpression(cursor.kind) != 0 ? reader_.text_of(cursor) : "";
  }

  std::string read_call(CXCursor call, CXCursor callee, const std::string& target, bool in_loop) {
    Strings arguments;
    const std::vector<CXCursor> children = children_of(call);
    const bool has_dot = !children.empty() && children[0].kind == CXCursor_MemberRefExpr &&
                         clang_equalCursors(clang_getCursorReferenced(children[0]), callee) != 0;
    if (has_dot) {
      const std::vector<CXCursor> object = children_of(children[0]);
      arguments.push_back(object.empty() ? "this" : read(object[0], "", in_loop));
    }
    for (int i = 0; i < clang_Cursor_getNumArguments(call); ++i)
      arguments.push_back(read(clang_Cursor_getArgument(call, i), "", in_loop));
    const std::optional<size_t> callable = reader_.callable_for(callee);
    // A smart pointer stands for what it holds.
    if (!callable)
      return contains(split("operator-> operator* get"), spelling(callee)) && !arguments.empty()
                 ? arguments[0]
                 : "";
    std::string name = target.empty() ? fmt::format("result{}", sites_.size()) : target;
    sites_.push_back({*callable, {.arguments = arguments, .target = name, .in_loop = in_loop}});
    return name;
  }

  Reader& reader_;
  std::vector<Site> sites_;
  std::map<size_t, int> examples_;
};

}  // namespace

void read_clients(const project::Project& project, const Path& tree, Strings flags, Reader& reader) {
  const Strings files = chosen_clients(project, tree, reader.model);
  if (files.empty()) return;
  std::string source;
  for (const std::string& header : project.headers) source += fmt::format("#include <{}>\n", header);
  for (const std::string& file : files)
    source += fmt::format("#define main main{}\n#include \"{}\"\n#undef main\n", source.size(),
                          (tree / file).string());
  // A folder that is named twice is searched in its later place, behind an installed copy of the library.
  for (const Path& folder : searched_folders(files, tree)) {
    const auto is_it = [&](const std::string& known) {
      return fs::weakly_canonical(tree / known) == fs::canonical(folder);
    };
    if (std::ranges::none_of(project.include_dirs, is_it)) flags.push_back("-idirafter" + folder.string());
  }
  const ClangUnit unit(source, flags);
  ClientReader client(reader);
  each_below(unit.root(), [&](CXCursor cursor) {
    if (!contains(files, reader.file_of(cursor))) return false;
    if (is_function(cursor) && clang_isCursorDefinition(cursor) != 0) client.read_function(cursor);
    return is_scope(cursor);
  });
}

}  // namespace lorimer::facts::cxx
