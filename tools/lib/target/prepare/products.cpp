#include "target/prepare/products.h"

#include <functional>

#include "target/prepare/build.h"
#include "target/prepare/file_kinds.h"
#include "target/prepare/linking.h"

namespace lorimer::prepare {
namespace {

using project::Variant;

/// Keeps the items that pass the test, unless none does.
template <class Test>
void prefer(Strings& items, Test test) {
  if (std::any_of(items.begin(), items.end(), test)) std::erase_if(items, std::not_fn(test));
}

class Chooser {
 public:
  Chooser(const project::Layout& layout, const Survey& survey, const Installation& installation)
      : layout_(layout), survey_(survey), installation_(installation) {
    for (const Path& file : relative_files(tree_)) {
      const bool made = !fs::exists(layout.source() / file) && !fs::is_symlink(tree_ / file);
      if (file.extension() == ".a" && made) archives_.push_back(file);
    }
    for (const CompilerCall& call : calls_) {
      const Path output = call.output().lexically_relative(tree_);
      if (!call.links() || !is_below(call.output(), tree_) || !fs::exists(call.output())) continue;
      if (!contains(call.arguments, "-shared")) {
        if (is_own(output) && !compiles_client(call)) add_once(programs_, output);
        if (is_example(output)) add_once(examples_, output);
      } else if (output.filename().string().starts_with("lib")) {
        add_once(shared_, output);
      }
    }
  }

  Products choose(project::Recipe& recipe) {
    const bool installs_only_programs =
        !installation_.programs.empty() && installation_.libraries.empty() && installation_.headers.empty();
    if (recipe.application && programs_.empty()) programs_ = examples_;
    if (!recipe.application && (!installs_only_programs || programs_.empty() || is_named_after_archive()))
      recipe.libraries = libraries();
    if (!recipe.libraries.empty()) {
      complete_link(layout_, archives_, recipe);
      for (const std::string& library : recipe.libraries) {
        if (contains(archives_, library)) products_.wanted.push_back(library);
      }
    } else if (!programs_.empty()) {
      take_program(recipe);
    } else {
      throw BuildFailure("the build made {}no program out of the project's own files",
                         recipe.application ? "" : "no library and ");
    }
    return products_;
  }

 private:
  bool is_own(const Path& file) const {
    const std::string name = library_name(file);
    return !is_peripheral(file) && !is_off_limits(file.parent_path()) &&
           (same_name(name, survey_.project) || !names_client(name.substr(name.starts_with("lib") ? 3 : 0)));
  }

  /// And after none of its programs, which are then mere tools.
  bool is_named_after_archive() const {
    const auto is_namesake = [&](const Path& file) { return same_name(library_name(file), survey_.project); };
    // A suite of C programs often keeps its portability code in such an archive.
    const bool may_be_library = survey_.is_cxx || survey_.project.starts_with("lib");
    return may_be_library && std::ranges::any_of(archives_, is_namesake) &&
           std::ranges::none_of(programs_, is_namesake);
  }

  bool compiles_client(const CompilerCall& call) const {
    const std::vector<Path> files = call.sources();
    return std::any_of(files.begin(), files.end(),
                       [&](const Path& file) { return !is_own(file.lexically_relative(tree_)); });
  }

  void archive(const std::string& option, const std::string& linked, const std::string& name) {
    const std::string command =
        fmt::format("archive-objects {}{} {}\n", option, shell_quote(linked), shell_quote(name));
    build_trees(layout_, command);
    products_.archiving += command;
    products_.wanted.push_back(linked);
  }

  Strings libraries() {
    Strings candidates = archives_;
    for (const std::string& file : shared_) {
      const auto twin = [&](const std::string& other) { return library_name(other) == library_name(file); };
      if (std::none_of(candidates.begin(), candidates.end(), twin)) candidates.push_back(file);
    }
    prefer(candidates,
           [&](const std::string& file) { return contains(installation_.libraries, library_name(file)); });
    std::erase_if(candidates, [&](const std::string& file) { return !is_own(file); });
    Strings archives;
    for (const std::string& file : candidates) {
      archives.push_back(file.ends_with(".a") ? file : library_name(file) + "-objects.a");
      if (!file.ends_with(".a")) archive("", file, archives.back());
    }
    // A C project's C++ wrapper is no library of its own.
    const auto counts = [&](const Unit& unit) { return is_source(unit.file, survey_.is_cxx); };
    std::erase_if(archives, [&](const std::string& file) {
      return std::ranges::none_of(units_in(layout_, calls_, {file}), counts);
    });
    return archives.size() > 1 ? distinct_in_link_order(archives) : archives;
  }

  /// Builds often make the same code twice, or as a part and again within the whole.
  Strings distinct_in_link_order(Strings archives) const {
    std::map<std::string, Symbols> symbols;
    for (const std::string& file : archives) symbols[file] = symbols_of(tree_ / file);
    const auto rank = [&](const std::string& file) {
      // A C++ wrapper's archive may hold the C code as well.
      const bool plain_c = std::ranges::none_of(
          symbols[file].defined, [](const std::string& name) { return name.starts_with("_Z"); });
      return std::tuple(plain_c && !survey_.is_cxx, symbols[file].defined.size(),
                        -static_cast<long>(file.size()));
    };
    std::stable_sort(archives.begin(), archives.end(), [&](auto& a, auto& b) { return rank(a) > rank(b); });
    Strings order;
    std::set<std::string> defined;
    for (const std::string& file : archives) {
      const Symbols& own = symbols[file];
      if (own.defined.empty() || own.defined.contains("main") || count_common(own.defined, defined) > 0)
        continue;
      defined.insert(own.defined.begin(), own.defined.end());
      const auto is_needed = [&](const std::string& other) {
        return count_common(own.needed, symbols[other].defined) > 0;
      };
      order.insert(std::find_if(order.begin(), order.end(), is_needed), file);
    }
    return order;
  }

  void take_program(project::Recipe& recipe) {
    prefer(programs_,
           [&](const Path& file) { return contains(installation_.programs, file.filename().string()); });
    prefer(programs_, [&](const Path& file) { return same_name(file.filename(), survey_.project); });
    const std::string program = *std::max_element(programs_.begin(), programs_.end(), [&](auto& a, auto& b) {
      return fs::file_size(tree_ / a) < fs::file_size(tree_ / b);
    });
    recipe.libraries = {fmt::format("lib{}-objects.a", survey_.project)};
    if (recipe.application || !take_as_library(program, recipe)) {
      products_ = {};
      archive("--application ", program, recipe.libraries[0]);
      recipe.application = true;
      complete_link(layout_, {}, recipe);
    }
  }

  /// A program may be a thin main() over code that stands alone and never exits: a library in all but name.
  bool take_as_library(const std::string& program, project::Recipe& recipe) {
    if (survey_.is_mostly_main() || survey_.headers.empty()) return false;
    project::Recipe changed = recipe;
    try {
      archive("--without-main ", program, recipe.libraries[0]);
      const Symbols symbols = symbols_of(tree_ / recipe.libraries[0]);
      if (count_common(symbols.needed, {"exit", "_exit", "error", "err", "errx"}) > 0) return false;
      complete_link(layout_, {}, changed);
    } catch (const BuildFailure&) {
      return false;
    }
    recipe = changed;
    return true;
  }

  const project::Layout& layout_;
  const Survey& survey_;
  const Installation& installation_;
  const Path tree_ = layout_.tree(Variant::kAddress);
  const std::vector<CompilerCall> calls_ = compiler_calls(layout_);
  Strings archives_;
  Strings shared_;
  Strings programs_;
  Strings examples_;
  Products products_;
};

}  // namespace

Products choose_products(const project::Layout& layout, const Survey& survey,
                         const Installation& installation, project::Recipe& recipe) {
  return Chooser(layout, survey, installation).choose(recipe);
}

}  // namespace lorimer::prepare
