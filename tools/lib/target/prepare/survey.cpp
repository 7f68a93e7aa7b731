#include "target/prepare/survey.h"

#include "base/error.h"
#include "target/prepare/c_text.h"
#include "target/prepare/file_kinds.h"
#include "target/prepare/language.h"

namespace lorimer::prepare {

uintmax_t Survey::bytes(const std::vector<Path>& some) const {
  uintmax_t sum = 0;
  for (const Path& file : some) sum += fs::file_size(root / file);
  return sum;
}

bool Survey::is_mostly_main() const {
  const uintmax_t rest = bytes(sources) + bytes(headers);
  return std::any_of(mains.begin(), mains.end(), [&](const Path& file) { return bytes({file}) > rest; });
}

Survey survey_sources(const std::string& project, const Path& root) {
  Survey survey = {.project = project, .root = root};
  std::vector<Path> own;
  for (const Path& file : relative_files(root)) {
    // A library may well have a leak.c or a fuzzy.c of its own.
    if (is_off_limits(file.parent_path()) || has_word(file.stem().string(), "fuzz fuzzer* fuzzing")) continue;
    survey.files.push_back(file);
    survey.by_name.emplace(file.filename(), file);
    const std::string stem = file.stem();
    if (!is_peripheral(file) && (!names_client(stem) || same_name(stem, project))) own.push_back(file);
  }
  survey.is_cxx = is_mostly_cxx(root, own);
  for (const Path& file : own) {
    if (is_header(file, survey.is_cxx)) survey.headers.push_back(file);
    if (!is_source(file, true)) continue;
    const std::string code = read_file(root / file);
    if (is_harness(code)) continue;
    if (is_source(file, survey.is_cxx)) {
      (defines_main(code) ? survey.mains : survey.sources).push_back(file);
    } else if (!defines_main(code)) {
      survey.cxx_parts.push_back(file);
    }
  }
  for (const Path& file : survey.files) {
    if (is_example(file) && is_source(file, survey.is_cxx) && defines_main(survey.text(file)))
      survey.examples.push_back(file);
  }
  if (survey.is_cxx && std::ranges::none_of(survey.sources, is_cxx_source)) survey.sources.clear();
  if (survey.sources.empty() && survey.mains.empty() && survey.headers.empty())
    throw Error("{}: the sources hold no C or C++ file, other than in tests and examples", project);
  return survey;
}

}  // namespace lorimer::prepare
