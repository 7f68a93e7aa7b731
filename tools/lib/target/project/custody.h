// Whose a file in a work directory is. One that Lorimer did not write as it stands is the user's, and is
// never lost. Content decides, not time, so a copied or unpacked folder is judged like the original.
#pragma once

#include "target/project/layout.h"

namespace lorimer::project {

class Custody {
 public:
  /// A folder of format 1 has no record yet. It gets one by its files' times, with copies in earlier/.
  explicit Custody(const Layout& layout);

  bool is_users(const Path& file) const;
  std::vector<Path> users_files_below(const Path& folder) const;
  /// Whether Lorimer ever wrote this content to a file of that name.
  bool wrote(const Path& file, std::string_view content) const;

  /// A file of the user's stays. If the content is news to them, it is put beside that.
  void write(const Path& file, std::string_view content) const;
  /// As <file>.new.
  void put_beside(const Path& file, std::string_view content) const;
  /// For a change that the user asked for. The file stays whose it was.
  void amend(const Path& file, std::string_view content) const;
  /// The file becomes Lorimer's.
  void replace(const Path& file, std::string_view content) const;
  /// Copies a file of the user's to earlier/.
  void set_aside(const Path& file) const;

  /// Of a file or folder, all that is Lorimer's.
  void remove(const Path& place) const;
  /// Makes Lorimer's files in `folder` those of `staged`, each as by `write`.
  void install(const Path& staged, const Path& folder) const;

 private:
  void adopt() const;
  void claim(const Path& file, std::string_view content) const;
  Path copy_to_earlier(const Path& file) const;

  Layout layout_;
};

/// Inputs that Lorimer saves end their names with their fingerprint, so they need no record.
bool is_named_by_content(const Path& file, std::string_view content);

inline Path newer_version_of(const Path& file) {
  return file.string() + ".new";
}

}  // namespace lorimer::project
