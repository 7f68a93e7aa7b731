#include "target/prepare/survey.h"

#include "base/error.h"
#include "target/prepare/c_text.h"
#include "target/prepare/file_kinds.h"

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
  bool has_cxx = false;
  for (const Path& file : relative_files(root)) {
    // A library may well have a leak.c or a fuzzy.c of its own.
    if (is_off_limits(file.parent_path()) || has_word(file.stem().string(), "fuzz fuzzer* fuzzing")) continue;
    survey.files.push_back(file);
    const std::string stem = file.stem();
    if (is_peripheral(file) || (names_client(stem) && !same_name(stem, project))) continue;
    has_cxx |= is_cxx_source(file) || contains(split(".hpp .hh .hxx"), file.extension().string());
    if (file.extension() == ".h") survey.headers.push_back(file);
    if (file.extension() != ".c") continue;
    const std::string code = read_file(root / file);
    if (!is_harness(code)) (defines_main(code) ? survey.mains : survey.sources).push_back(file);
  }
  if (!survey.sources.empty() || !survey.mains.empty()) return survey;
  if (has_cxx) throw Error("{}: the project is written in C++, and Lorimer reads only C", project);
  if (survey.headers.empty()) {
    throw Error("{}: the sources hold no .c or .h file, other than in tests and examples", project);
  }
  return survey;
}

}  // namespace lorimer::prepare
