#include "ship/ossfuzz/shared_helpers.h"

#include "base/json.h"
#include "base/template.h"
#include "learn/facts/facts.h"
#include "learn/program/scaffolding.h"
#include "ship/ossfuzz/copyright.h"

namespace lorimer::ossfuzz {
namespace {

bool includes_header(const Path& file) {
  return has_text(read_file(file), trim(harness::kHelpersLine));
}

std::string usual_helpers(const Path& name, const std::string& code) {
  const bool in_cxx = name.extension() == ".cc";
  return trim(program::formatted(program::prelude(facts::identifiers_in(code), in_cxx))) + "\n";
}

}  // namespace

SharedHelpers::SharedHelpers(const project::Layout& layout)
    : header_(layout.oss_fuzz() / harness::kHelpersFile), custody_(layout) {}

std::string SharedHelpers::helpers_for(const Path& name, const std::string& code) const {
  return custody_.is_users(header_) ? harness::helpers_in(header_.parent_path()) : usual_helpers(name, code);
}

std::string SharedHelpers::shared(const Path& name, const std::string& code) const {
  const std::string helpers = helpers_for(name, code);
  const size_t start = code.find(helpers);
  return start == std::string::npos ? code
                                    : std::string(code).replace(start, helpers.size(), harness::kHelpersLine);
}

std::string SharedHelpers::whole(const Path& emitted) const {
  const std::string code = without_copyright(read_file(emitted));
  return includes_header(emitted) ? harness::with_helpers(code, helpers_for(emitted, code)) : code;
}

std::optional<fs::file_time_type> SharedHelpers::time_of_edit(const Path& emitted) const {
  std::optional<fs::file_time_type> time;
  if (custody_.is_users(emitted)) time = fs::last_write_time(emitted);
  if (custody_.is_users(header_) && fs::exists(emitted) && includes_header(emitted))
    time = std::max(time, std::optional(fs::last_write_time(header_)));
  return time;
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
