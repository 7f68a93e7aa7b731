#include "ship/ossfuzz/copyright.h"

#include <chrono>
#include <cstdlib>

#include "base/json.h"
#include "prove/harness/listing.h"

namespace lorimer::ossfuzz {
namespace {

constexpr std::string_view kWord = "Copyright ";

size_t after_line(std::string_view text, size_t start) {
  return std::min(text.find('\n', start), text.size() - 1) + 1;
}

size_t after_shebang(std::string_view text) {
  return text.starts_with("#!") ? after_line(text, 0) : 0;
}

std::string comment_mark(const Path& file) {
  return file.filename() == "Dockerfile" || contains(split(".sh .bash .py"), file.extension()) ? "#" : "//";
}

}  // namespace

int copyright_year() {
  using namespace std::chrono;
  const char* const fixed = std::getenv("SOURCE_DATE_EPOCH");
  const long long stated = fixed == nullptr ? 0 : std::strtoll(fixed, nullptr, 10);
  const sys_seconds now = stated > 0 ? sys_seconds(seconds(stated)) : floor<seconds>(system_clock::now());
  return static_cast<int>(year_month_day(floor<days>(now)).year());
}

bool needs_header(const Path& file) {
  return (file.filename() == "Dockerfile" ||
          contains(split(".sh .bash .c .cc .cpp .h .py"), file.extension())) &&
         !contains(file, "third_party");
}

std::string copyright_of(std::string_view text) {
  for (const std::string& line : lines_of(text)) {
    const size_t at = line.find(kWord);
    // A harness may hold the word in a string.
    if (at != std::string::npos && line.find_first_not_of("#/* \t") == at)
      return trim(line.substr(at + kWord.size()));
  }
  return "";
}

std::string without_copyright(std::string_view text) {
  const size_t start = after_shebang(text);
  const Strings top = lines_of(text.substr(start, after_line(text, after_line(text, start)) - start));
  const bool is_ours =
      top.size() == 2 && copyright_of(top[0]).ends_with(kOssFuzzHolder) && (top[1] == "#" || top[1] == "//");
  return is_ours ? std::string(text).erase(start, top[0].size() + top[1].size() + 2) : std::string(text);
}

std::string with_header(const Path& file, std::string_view text, std::string_view holder) {
  std::string body = without_copyright(text);
  const std::string mark = comment_mark(file);
  std::string header;
  if (copyright_of(body).empty())
    header = fmt::format("{0} {1}{2} {3}\n{0}\n", mark, kWord, copyright_year(), holder);
  if (!has_text(body, "www.apache.org/licenses/LICENSE-2.0"))
    header += replace_all(read_file(resource("oss-fuzz-templates/licence.txt")), "#", mark) + "\n";
  return body.insert(after_shebang(body), header);
}

void add_headers(const Path& folder, std::string_view holder) {
  for (const Path& file : files_below(folder)) {
    if (!needs_header(file.lexically_relative(folder))) continue;
    const std::string before = read_file(file);
    const std::string after = with_header(file, before, holder);
    const fs::perms permissions = fs::status(file).permissions();
    write_file(file, after);
    fs::permissions(file, permissions);
    const Path described = Path(file).replace_extension(".json");
    if (!harness::is_target_source(file) || !fs::exists(described)) continue;
    harness::Listing listing = {before, harness::load_description(described)};
    listing.change_to(after);
    save(described, listing.description);
  }
}

}  // namespace lorimer::ossfuzz
