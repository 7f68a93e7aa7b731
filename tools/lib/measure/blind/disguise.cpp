#include "measure/blind/disguise.h"

#include "base/copy.h"
#include "base/json.h"
#include "base/process.h"
#include "learn/facts/facts.h"
#include "measure/blind/words.h"
#include "target/prepare/file_kinds.h"
#include "target/prepare/units.h"
#include "target/project/project.h"

namespace lorimer::blind {
namespace {

using Words = std::set<std::string>;

Renaming every_name(const facts::Facts& facts, long seed) {
  Renaming renaming;
  const auto add = [seed](Names& names, const std::string& name) {
    // C reserves these, or gives them a meaning.
    if (!name.empty() && !name.starts_with("__") && name != "main" && name != "...")
      names[name] = noise_for(name, seed);
  };
  for (const facts::Function& function : facts.functions) {
    const bool method = function.form == facts::Form::kMethod;
    add(method ? renaming.parameters : renaming.functions, method ? function.member : function.name);
    for (const facts::Parameter& parameter : function.parameters) add(renaming.parameters, parameter.name);
  }
  for (const facts::Macro& macro : facts.macros) {
    if (macro.function_like) add(renaming.functions, macro.name);
    for (const std::string& parameter : macro.parameters) add(renaming.parameters, parameter);
  }
  std::erase_if(renaming.parameters,
                [&](const auto& entry) { return renaming.functions.contains(entry.first); });
  return renaming;
}

/// The names in the bodies of macros, but for each one's own parameters.
void add_names_free_in_macros(const std::vector<Piece>& pieces, Words& words) {
  Words bound;
  bool in_head = true;
  for (const Piece& piece : pieces) {
    if (piece.directive != "define") {
      bound.clear();
      in_head = true;
    } else if (piece.kind == Piece::kName && in_head) {
      bound.insert(piece.text);
    } else if (piece.kind == Piece::kName && !bound.contains(piece.text)) {
      words.insert(piece.text);
    } else if (piece.text == ")" || (piece.kind == Piece::kSpace && bound.size() == 1)) {
      in_head = false;
    }
  }
}

class Tailor {
 public:
  Tailor(const project::Layout& plain, long seed)
      : plain_(plain), tree_(plain.tree(project::Variant::kAddress)), copy_(plain.scratch("disguise")) {
    disguise_.renaming = every_name(facts::load_facts(plain.facts()), seed);
    Words foreign;
    for (const Path& file : prepare::relative_files(tree_)) {
      if (!is_c_file(file) && !contains(split(".cc .cpp .cxx .hpp .hh .y .l"), file.extension())) continue;
      const std::vector<Piece> pieces = pieces_of(read_file(tree_ / file));
      // A parser that the build generates has names that no file of the sources can change.
      const bool ours = is_c_file(file) && (file.extension() != ".c" || fs::exists(plain.source() / file));
      if (ours) add_names_free_in_macros(pieces, free_in_macros_);
      for (const Piece& piece : pieces) {
        if (!ours && disguise_.renaming.parameters.contains(piece.text)) foreign.insert(piece.text);
      }
    }
    give_up(foreign);
  }

  Disguise fit() {
    while (give_up(misfits())) {
    }
    return disguise_;
  }

 private:
  /// The commands that preprocess the library and its clients in the copy.
  std::vector<Command> commands() const {
    const auto moved = [&](const std::string& word) {
      return replace_all(word, tree_.string(), copy_.path().string());
    };
    std::vector<Command> all;
    for (const auto& unit : prepare::load_units(plain_)) {
      Command& command = all.emplace_back(Command{.folder = moved(unit.directory)});
      std::ranges::transform(unit.arguments, std::back_inserter(command.arguments), moved);
      append(command.arguments, split("-w -E -P -o -"));
    }
    const project::Project project = project::load_project(plain_);
    for (const std::string& client : project.client_sources) {
      Command& command = all.emplace_back(Command{split("clang -w -E -P"), copy_.path()});
      append(command.arguments, project::client_flags(project, copy_.path()));
      command.arguments.push_back(copy_ / client);
    }
    return all;
  }

  /// After preprocessing, a name that is still there came from outside or was pasted together, and noise
  /// inside a longer word was pasted into it.
  Words misfits() const {
    const Renaming& renaming = disguise_.renaming;
    fs::remove_all(copy_.path());
    copy_folder(tree_, copy_.path());
    for (const Path& file : files_below(copy_.path())) {
      if (is_c_file(file) && !fs::is_symlink(file)) write_file(file, renamed_c(read_file(file), renaming));
    }
    Words seen;
    for (const Command& command : commands()) {
      const std::vector<Piece> pieces = pieces_of(run(command).out);
      for (size_t index = 0; index < pieces.size(); ++index) {
        const Piece& piece = pieces[index];
        const bool attribute = index >= 3 && pieces[index - 3].text == "__attribute__";
        if (piece.kind <= Piece::kNumber && piece.directive.empty() && !attribute) seen.insert(piece.text);
      }
    }
    const std::string all = " " + join({seen.begin(), seen.end()}, " ") + " ";
    Words found;
    for (const Names* names : {&renaming.functions, &renaming.parameters, &renaming.local_parameters}) {
      for (const auto& [name, noise] : *names) {
        const bool survived = names != &renaming.local_parameters && seen.contains(name);
        if (survived || has_text(replace_all(all, " " + noise + " ", " "), noise)) found.insert(name);
      }
    }
    return found;
  }

  /// Takes each name one step back. Returns whether there was any.
  bool give_up(const Words& names) {
    Renaming& renaming = disguise_.renaming;
    for (const std::string& name : names) {
      if (renaming.functions.erase(name) > 0) {
        disguise_.kept_functions.push_back(name);
      } else if (renaming.parameters.contains(name) && !free_in_macros_.contains(name)) {
        renaming.local_parameters.insert(renaming.parameters.extract(name));
      } else {
        renaming.parameters.erase(name);
        renaming.local_parameters.erase(name);
        disguise_.kept_parameters.push_back(name);
      }
    }
    return !names.empty();
  }

  const project::Layout& plain_;
  const Path tree_;
  const Scratch copy_;
  Words free_in_macros_;
  Disguise disguise_;
};

}  // namespace

Disguise choose_disguise(const project::Layout& plain, long seed) {
  return Tailor(plain, seed).fit();
}

void write_disguised(const project::Layout& plain, const Renaming& renaming, const Path& destination) {
  const Strings samples = project::load_project(plain).samples;
  const Scratch copy(destination.string() + ".part");
  copy_folder(plain.source(), copy.path());
  for (const Path& name : prepare::relative_files(copy.path())) {
    const Path file = copy / name;
    if (fs::is_symlink(file) || (prepare::in_client_folder(name) && contains(samples, name.string())))
      continue;
    const std::string text = read_file(file);
    if (!is_c_file(file) && !is_text(text)) continue;
    const std::string renamed =
        is_c_file(file) ? renamed_c(text, renaming) : renamed_text(text, renaming.functions);
    if (renamed == text) continue;
    write_file(file, renamed);
    // A newer configure.ac would make the build run autoconf.
    fs::permissions(file, fs::status(plain.source() / name).permissions());
    fs::last_write_time(file, fs::last_write_time(plain.source() / name));
  }
  copy.commit(destination);
}

}  // namespace lorimer::blind
