#include "ship/ossfuzz/existing.h"

#include <functional>

#include "base/letters.h"
#include "base/process.h"
#include "target/project/project.h"

namespace lorimer::ossfuzz {
namespace {

bool defines(const std::string& code, const std::string& function) {
  for (size_t at = code.find(function); at != std::string::npos; at = code.find(function, at + 1)) {
    const size_t line = code.rfind('\n', at) + 1;
    const std::string before = trim(code.substr(line, at - line));
    const size_t open = code.find_first_not_of(" \t\r\n", at + function.size());
    const size_t end = code.find_first_of(";{", at);
    if ((before.empty() || before.ends_with("int")) && end != std::string::npos && code[open] == '(' &&
        code[end] == '{')
      return true;
  }
  return false;
}

bool is_harness(const Path& file) {
  return contains(split(".c .cc .cpp .cxx"), file.extension()) &&
         defines(read_file(file), "LLVMFuzzerTestOneInput");
}

/// Those that are named after the harness, or else all.
Strings own_or_all(const Strings& paths, const Path& harness) {
  Strings own = paths;
  std::erase_if(
      own, [&](const Path& path) { return !path.filename().string().starts_with(harness.stem().string()); });
  return own.empty() ? paths : own;
}

void look_beside(const Path& root, ExistingHarness& harness) {
  Strings dictionaries;
  for (const Path& path : fs::directory_iterator((root / harness.file).parent_path())) {
    const std::string name = path.lexically_relative(root);
    if (fs::is_directory(path)) {
      const std::string folder = path.filename();
      if ((has_text(folder, "corpus") || has_text(folder, "seed")) && !files_below(path).empty())
        harness.seeds.push_back(name);
    } else if (path.extension() == ".dict") {
      dictionaries.push_back(name);
    } else if (path.extension() == ".c" && fs::is_regular_file(path) && !is_harness(path) &&
               !defines(read_file(path), "main")) {
      harness.helpers.push_back(name);
    }
  }
  for (Strings* names : {&harness.helpers, &harness.seeds, &dictionaries}) std::ranges::sort(*names);
  harness.seeds = own_or_all(harness.seeds, harness.file);
  dictionaries = own_or_all(dictionaries, harness.file);
  if (dictionaries.size() == 1) harness.dictionary = dictionaries[0];
}

std::string unused_name(const Path& file, const std::vector<ExistingHarness>& others) {
  std::string stem = file.stem();
  std::ranges::replace_if(stem, std::not_fn(is_word_letter), '_');
  std::string name = stem;
  for (int count = 2; std::ranges::count(others, name, &ExistingHarness::name) > 0; ++count)
    name = fmt::format("{}_{}", stem, count);
  return name;
}

Outcome link_with(const project::Project& project, const Path& tree, const Strings& sources) {
  const Scratch scratch;
  Command clang = {.arguments = {"clang", "-w", "-fsanitize=address,fuzzer", "-o", scratch / "target"},
                   .folder = tree};
  append(clang.arguments, project::client_flags(project, tree));
  for (const std::string& source : sources) clang.arguments.push_back(tree / source);
  append(clang.arguments, project::link_arguments(project, tree));
  return run(clang);
}

}  // namespace

std::vector<ExistingHarness> existing_harnesses(const Path& root) {
  std::vector<ExistingHarness> found;
  for (const Path& file : files_below(root)) {
    const Path name = file.lexically_relative(root);
    if (name.string().starts_with('.') || !is_harness(file)) continue;
    found.push_back({.name = unused_name(name, found), .file = name});
    look_beside(root, found.back());
  }
  return found;
}

project::Baseline baseline_found_in(const project::Layout& layout) {
  const project::Project project = project::load_project(layout);
  const Path tree = layout.tree(project::Variant::kAddress);
  project::Baseline baseline;
  for (const ExistingHarness& harness : existing_harnesses(layout.source())) {
    Strings sources = {harness.file};
    const Outcome alone = link_with(project, tree, sources);
    if (!alone.ok()) append(sources, harness.helpers);
    if (alone.ok() || link_with(project, tree, sources).ok()) {
      baseline.harnesses.push_back({.name = harness.name,
                                    .sources = sources,
                                    .seeds = harness.seeds,
                                    .dictionary = harness.dictionary});
    } else {
      say("{} is left out, since it does not build without a recipe: {}", harness.file.string(),
          lines_of(alone.err + "\n").front());
    }
  }
  return baseline;
}

}  // namespace lorimer::ossfuzz
