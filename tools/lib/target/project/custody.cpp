#include "target/project/custody.h"

#include "base/text.h"

namespace lorimer::project {
namespace {

/// No folder is part of it: a harness is written in one folder and moved to another.
std::string mark_of(const Path& file, std::string_view content) {
  const Path name = file.extension() == ".new" ? file.stem() : file.filename();
  return fingerprint(fmt::format("{}\n{}", name.string(), content));
}

bool is_half_written(const Path& file) {
  return file.filename().string().starts_with('.') && file.extension() == ".part";
}

void remove_with_empty_folders(const Path& file, const Path& top) {
  fs::remove(file);
  std::error_code not_empty;
  for (Path gone = file; gone != top && fs::remove(gone.parent_path(), not_empty);) gone = gone.parent_path();
}

}  // namespace

bool is_named_by_content(const Path& file, std::string_view content) {
  return file.filename().string().ends_with(fingerprint(content));
}

Custody::Custody(const Layout& layout) : layout_(layout) {
  if (!fs::exists(layout_.custody())) adopt();
}

void Custody::adopt() const {
  std::string record;
  const auto take_unless_newer = [&](const Path& file, const Path& written_later) {
    if (!fs::exists(file) || is_named_by_content(file, read_file(file))) return;
    if (fs::exists(written_later) && fs::last_write_time(file) > fs::last_write_time(written_later)) return;
    // Times are weak evidence.
    copy_to_earlier(file);
    record += mark_of(file, read_file(file)) + "\n";
  };
  take_unless_newer(layout_.recipe(), layout_.project());
  for (const Path& file : files_below(layout_.oss_fuzz())) take_unless_newer(file, layout_.selection());
  std::error_code none_yet;
  for (const Path& root : fs::directory_iterator(layout_.harnesses(), none_yet)) {
    const HarnessLayout folder = {root};
    for (const Path& file : {folder.source(), folder.description(), folder.dictionary()})
      take_unless_newer(file, folder.result());
  }
  for (const Path& file : files_below(layout_.root() / "contribution"))
    take_unless_newer(file, layout_.root() / "contribution" / "DESCRIPTION.md");
  write_file(layout_.custody(), record);
}

bool Custody::wrote(const Path& file, std::string_view content) const {
  return is_named_by_content(file, content) || has_text(read_file(layout_.custody()), mark_of(file, content));
}

bool Custody::is_users(const Path& file) const {
  return fs::exists(file) && !is_half_written(file) && !wrote(file, read_file(file));
}

std::vector<Path> Custody::users_files_below(const Path& folder) const {
  std::vector<Path> files = files_below(folder);
  std::erase_if(files, [&](const Path& file) { return !is_users(file); });
  return files;
}

// Always before the file is written, so that a kill in between leaves nothing that passes for the user's.
void Custody::claim(const Path& file, std::string_view content) const {
  if (!wrote(file, content)) append_line(layout_.custody(), mark_of(file, content));
}

Path Custody::copy_to_earlier(const Path& file) const {
  const std::string content = read_file(file);
  Path copy = layout_.earlier() / fs::relative(file.parent_path(), layout_.root()) /
              fmt::format("{}.{}", file.filename().string(), fingerprint(content));
  write_file(copy, content);
  return copy.lexically_normal();
}

void Custody::set_aside(const Path& file) const {
  if (is_users(file))
    say("note: your {} is kept as {}", file.filename().string(), copy_to_earlier(file).string());
}

void Custody::write(const Path& file, std::string_view content) const {
  if (!is_users(file) || read_file(file) == content) {
    claim(file, content);
    write_file(file, content);
    remove(newer_version_of(file));
  } else if (!wrote(file, content) || fs::exists(newer_version_of(file))) {
    put_beside(file, content);
  }
}

void Custody::put_beside(const Path& file, std::string_view content) const {
  replace(newer_version_of(file), content);
}

void Custody::replace(const Path& file, std::string_view content) const {
  set_aside(file);
  claim(file, content);
  write_file(file, content);
}

void Custody::amend(const Path& file, std::string_view content) const {
  if (read_file(file) == content) return;
  if (is_users(file)) {
    copy_to_earlier(file);
  } else {
    claim(file, content);
  }
  write_file(file, content);
}

void Custody::remove(const Path& place) const {
  for (const Path& file : fs::is_directory(place) ? files_below(place) : std::vector{place}) {
    if (!is_users(file)) remove_with_empty_folders(file, place);
  }
}

void Custody::install(const Path& staged, const Path& folder) const {
  for (const Path& file : files_below(folder)) {
    const Path edited = file.extension() == ".new" ? Path(file).replace_extension() : Path();
    if (!fs::exists(staged / file.lexically_relative(folder)) && !is_users(file) && !is_users(edited))
      remove_with_empty_folders(file, folder);
  }
  for (const Path& file : files_below(staged)) {
    const Path place = folder / file.lexically_relative(staged);
    write(place, read_file(file));
    if (!is_users(place)) fs::permissions(place, fs::status(file).permissions());
  }
}

}  // namespace lorimer::project
