#include "ship/report/listings.h"

namespace lorimer::report {
namespace {

constexpr uintmax_t kMostBytes = 4 << 20;

std::vector<Passage> passages(const std::string& text, const std::map<int, bool>& reached) {
  std::vector<Passage> all;
  int number = 0;
  for (const std::string& line : lines_of(text)) {
    const auto code = reached.find(++number);
    const std::string state = code == reached.end() ? "" : code->second ? "reached" : "missed";
    if (all.empty() || all.back().state != state) all.push_back({state});
    // The mark tells a missed line without colour. Eight columns keep the tabs in step.
    all.back().text += fmt::format("{:>5} {} {}\n", number, state == "missed" ? '!' : ' ', line);
  }
  return all;
}

/// A generated source is only in the build's tree, which may have been removed.
Path place_of(const project::Layout& layout, const std::string& file) {
  const Path built = layout.tree(project::Variant::kCoverage) / file;
  return fs::exists(built) ? built : layout.source() / file;
}

}  // namespace

std::vector<Listing> listings(const Work& work) {
  std::map<std::string, std::map<int, bool>> reached;
  for (const auto& [key, function] : work.inventory) {
    for (const int line : function.lines)
      reached[function.file][line] =
          work.coverage.lines.reached.contains(coverage::line_key(function.file, line));
  }
  std::vector<Listing> all;
  all.reserve(reached.size());
  for (const auto& [file, lines] : reached) {
    const auto count = std::ranges::count_if(lines, [](const auto& line) { return line.second; });
    all.push_back({file, static_cast<int>(count), static_cast<int>(lines.size())});
  }
  std::ranges::stable_sort(all, std::greater(), &Listing::reached);

  uintmax_t room = kMostBytes;
  for (Listing& listing : all) {
    const Path place = place_of(work.layout, listing.file);
    if (!fs::is_regular_file(place) || fs::file_size(place) > room) continue;
    room -= fs::file_size(place);
    listing.passages = passages(read_file(place), reached.at(listing.file));
  }
  return all;
}

}  // namespace lorimer::report
