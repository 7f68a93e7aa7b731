#include "ship/ossfuzz/shared_helpers.h"

#include "base/json.h"
#include "base/template.h"
#include "learn/facts/facts.h"
#include "learn/program/helpers.h"
#include "learn/program/scaffolding.h"
#include "ship/ossfuzz/copyright.h"

namespace lorimer::ossfuzz {
namespace {

constexpr std::string_view kOpening = "// From your harness_helpers.h; edit these lines there.\n";
constexpr std::string_view kClosing = "// End of harness_helpers.h.\n";

bool includes_header(const Path& file) {
  return has_text(read_file(file), trim(harness::kHelpersLine));
}

std::string usual_helpers(const Path& name, const std::string& code) {
  const bool in_cxx = name.extension() == ".cc";
  return trim(program::formatted(program::prelude(facts::identifiers_in(code), in_cxx))) + "\n";
}

/// The code with the #include in the place of helpers from an edited header, or else of `usual`.
std::string without_helpers(std::string code, const std::optional<std::string>& usual) {
  const size_t opening = code.find(kOpening);
  if (const size_t closing = code.find(kClosing, opening); closing != std::string::npos)
    return code.replace(opening, closing + kClosing.size() - opening, harness::kHelpersLine);
  const size_t start = usual ? code.find(*usual) : std::string::npos;
  return start == std::string::npos ? code : code.replace(start, usual->size(), harness::kHelpersLine);
}

/// A header that the user took over lacks the helpers that harnesses have come to need since.
bool has_all_of(const std::string& helpers, const std::string& usual) {
  const Strings there = facts::identifiers_in(helpers);
  return std::ranges::all_of(facts::identifiers_in(usual), [&](const std::string& name) {
    return program::find_helper(name) == nullptr || contains(there, name);
  });
}

}  // namespace

SharedHelpers::SharedHelpers(const project::Layout& layout)
    : header_(layout.oss_fuzz() / harness::kHelpersFile), custody_(layout) {}

std::string SharedHelpers::helpers_for(const Path& name, const std::string& code) const {
  if (!custody_.is_users(header_)) return usual_helpers(name, code);
  return fmt::format("{}{}{}", kOpening, harness::helpers_in(header_.parent_path()), kClosing);
}

std::string SharedHelpers::shared(const Path& name, const std::string& code) const {
  return without_helpers(
      code, custody_.is_users(header_) ? std::nullopt : std::optional(usual_helpers(name, code)));
}

std::string SharedHelpers::whole(const Path& emitted) const {
  const std::string code = without_copyright(read_file(emitted));
  return includes_header(emitted) ? harness::with_helpers(code, helpers_for(emitted, code)) : code;
}

std::string SharedHelpers::renewed(const Path& own, const Path& emitted) const {
  std::string code = read_file(own);
  const bool follows_edit = custody_.is_users(header_) && fs::exists(emitted) && includes_header(emitted);
  if (!follows_edit && !has_text(code, kOpening)) return code;
  const std::string body = without_helpers(code, usual_helpers(own, code));
  const std::string helpers = helpers_for(own, body);
  return has_all_of(helpers, usual_helpers(own, body)) ? harness::with_helpers(body, helpers) : code;
}

void SharedHelpers::share_in(const Path& directory) const {
  for (const Path& file : files_below(directory)) {
    if (!harness::is_target_source(file)) continue;
    harness::Listing listing = harness::load_listing(file);
    listing.change_to(shared(file, listing.code));
    write_file(file, listing.code);
    save(Path(file).replace_extension(".json"), listing.description);
  }
  std::vector<Path> targets = files_below(directory);
  append(targets, custody_.users_files_below(header_.parent_path()));
  std::erase_if(targets,
                [](const Path& file) { return !harness::is_target_source(file) || !includes_header(file); });
  if (targets.empty()) return;
  std::string code;
  for (const Path& target : targets) code += read_file(target);
  const Path name = harness::kHelpersFile;
  write_file(directory / name, with_header(name, render("oss-fuzz-templates" / name,
                                                        {{"helpers", usual_helpers(targets[0], code)}})));
}

}  // namespace lorimer::ossfuzz
