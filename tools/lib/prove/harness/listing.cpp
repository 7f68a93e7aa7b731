#include "prove/harness/listing.h"

namespace lorimer::harness {

std::string helpers_in(const Path& directory) {
  constexpr std::string_view kGuard = "#pragma once";
  if (!fs::exists(directory / kHelpersFile)) return "";
  const std::string text = read_file(directory / kHelpersFile);
  const size_t guard = text.find(kGuard);
  return trim(guard == std::string::npos ? text : text.substr(guard + kGuard.size())) + "\n";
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
