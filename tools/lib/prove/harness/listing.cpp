#include "prove/harness/listing.h"

namespace lorimer::harness {

std::string helpers_in(const Path& directory) {
  if (!fs::exists(directory / kHelpersFile)) return "";
  Strings kept;
  for (const std::string& line : lines_of(read_file(directory / kHelpersFile))) {
    const bool is_heading = kept.empty() && (trim(line).empty() || line.starts_with("//"));
    if (!is_heading && trim(line) != "#pragma once") kept.push_back(line);
  }
  return join(kept, "\n") + "\n";
}

std::string with_helpers(std::string code, std::string_view helpers) {
  // An editor may have changed the line's end.
  const size_t start = code.find(trim(kHelpersLine));
  if (start == std::string::npos || helpers.empty()) return code;
  return code.replace(start, std::min(code.find('\n', start), code.size() - 1) + 1 - start, helpers);
}

void Listing::change_to(std::string other) {
  const auto distance = static_cast<int>(std::ranges::count(other, '\n') - std::ranges::count(code, '\n'));
  for (Call& call : description.calls) call.line += distance;
  code = std::move(other);
}

Listing load_listing(const Path& source) {
  Listing listing = {read_file(source), load_description(Path(source).replace_extension(".json"))};
  listing.change_to(with_helpers(listing.code, helpers_in(source.parent_path())));
  return listing;
}

}  // namespace lorimer::harness
