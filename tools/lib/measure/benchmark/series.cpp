#include "measure/benchmark/series.h"

#include "base/copy.h"
#include "base/process.h"
#include "measure/benchmark/hunks.h"
#include "target/prepare/debian.h"

namespace lorimer::benchmark {
namespace {

void apply(const Path& patch, const Path& tree) {
  run_checked({.arguments = {"patch", "--strip=1", "--batch", "--forward", "--no-backup-if-mismatch",
                             "--input", patch},
               .folder = tree});
}

void unpack(const Subject& subject, const Path& folder) {
  const Scratch fresh(folder.string() + ".new");
  const Path tree = fresh / "source";
  if (subject.source.empty()) {
    prepare::unpack_debian_source(project::load_recipe(project::dataset_recipe(subject.name)).debian, tree,
                                  {"--skip-patches"});
  } else {
    copy_folder(subject.source, tree);
  }
  if (!fs::exists(tree / "debian/patches/series"))
    throw Error("{}: its sources have no debian/patches/series", subject.name);
  fs::rename(tree / "debian/patches", fresh / "patches");
  fs::remove_all(tree / "debian");
  for (const std::string& patch : subject.build_patches) apply(fresh / "patches" / patch, tree);
  fresh.commit(folder);
}

std::vector<Hunk> hunks_between(const Path& before, const Path& after) {
  return hunks_in(lorimer::run({.arguments = {"diff", "--unified=0", "--text", before, after}}).out);
}

}  // namespace

Series::Series(const Subject& subject, Path folder) : folder_(std::move(folder)) {
  if (!fs::exists(folder_)) unpack(subject, folder_);
  for (const std::string& line : lines_of(read_file(folder_ / "patches/series"))) {
    const Strings words = split(line);
    if (!words.empty() && !words[0].starts_with('#') && !contains(subject.build_patches, words[0]))
      patches_.push_back(words[0]);
  }
  for (const Bug& bug : subject.bugs) {
    if (!contains(patches_, bug.patch))
      throw Error("the series of {} has no patch {}", subject.name, bug.patch);
  }
}

size_t Series::prefix_of(const std::string& patch) const {
  return std::ranges::find(patches_, patch) - patches_.begin() + 1;
}

void Series::write_tree(size_t count, const Path& tree) const {
  copy_folder(unpatched(), tree);
  for (size_t i = 0; i < count; ++i) apply(folder_ / "patches" / patches_[i], tree);
}

std::set<int> Series::lines_changed_by(const std::string& patch, const Path& file) const {
  const Scratch scratch;
  const Path tree = scratch / "tree";
  write_tree(prefix_of(patch) - 1, tree);
  fs::copy_file(tree / file, scratch / "before");
  apply(folder_ / "patches" / patch, tree);

  const std::vector<Hunk> earlier = hunks_between(unpatched() / file, scratch / "before");
  std::set<int> lines;
  for (const int line : changed_lines(hunks_between(scratch / "before", tree / file)))
    lines.insert(line_before(earlier, line));
  return lines;
}

}  // namespace lorimer::benchmark
