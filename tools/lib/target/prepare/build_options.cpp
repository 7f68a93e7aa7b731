#include "target/prepare/build_options.h"

#include "target/prepare/diagnosis.h"
#include "target/prepare/file_kinds.h"

namespace lorimer::prepare {
namespace {

constexpr size_t kShortestStem = 3;

/// In lower case, and without "lib".
Strings stems_in(std::string_view name) {
  Strings stems = split(lower(name), "/_-+.");
  for (std::string& stem : stems) stem.erase(0, stem.starts_with("lib") ? 3 : 0);
  std::erase_if(stems, [](const std::string& stem) { return stem.size() < kShortestStem; });
  return stems;
}

/// A failure advises to switch it off, or misses what the option's name ends with.
bool needs_what_is_absent(const std::string& option, std::string_view failures) {
  for (const std::string& advice : split("-D{}=OFF -D{}=false -D{}=disabled --disable-{} --without-{}")) {
    if (has_text(failures, replace_all(advice, "{}", option))) return true;
  }
  Strings stems = stems_in(option);
  std::erase(stems, "support");
  return !stems.empty() &&
         std::ranges::any_of(stems_in(join(missing_names(failures), "/")),
                             [&](const auto& name) { return name.starts_with(stems.back()); });
}

}  // namespace

std::optional<bool> wanted_value(const std::string& option, std::string_view failures) {
  const bool negated = has_word(option, "disable deactivate no without skip");
  if (has_word(
          option,
          "test* unittest* example* sample samples demo* doc docs documentation doxygen man manpages bench* "
          "fuzz* shared werror python java bindings introspection nls lto")) {
    return negated;
  }
  if (has_word(option, "static") && !has_word(option, "crt runtime link* use analy* exe* all"))
    return !negated;
  return needs_what_is_absent(option, failures) ? std::optional(negated) : std::nullopt;
}

}  // namespace lorimer::prepare
