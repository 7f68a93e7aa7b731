// origin.json: what `fetch` put into source/, and where others can get the same.
#pragma once

#include "base/text.h"
#include "target/project/layout.h"

namespace lorimer::project {

enum class SourceKind { kDebian, kGit, kFolder, kArchive };
LORIMER_NAMES(SourceKind, "debian", "git", "folder", "archive")

struct Origin {
  std::string project;
  SourceKind kind = SourceKind::kFolder;
  /// The package's name, the git address, the folder or the archive.
  std::string location;
  /// The package version or commit; for an archive or a folder outside git, a fingerprint of its files.
  std::string version;
  /// What a Dockerfile clones. Empty if no public address is known.
  std::string repository;
  /// The tag or commit to check out. Empty to follow the head.
  std::string revision;
  /// Where the project lies in the repository. Empty for its top.
  std::string subfolder;
  /// What the user should know, such as that another version was taken.
  Strings notes;
  /// A fingerprint of all that the fetch depended on.
  std::string request;
  /// For a folder or an archive, a fingerprint of its files.
  std::string files;
  /// The head was asked for in the place of the version that the recipe describes.
  bool upstream = false;
  LORIMER_FIELDS(project, kind, location, version, repository, revision, subfolder, notes, request, files,
                 upstream)
};

Origin load_origin(const Layout& layout);
void save_origin(const Layout& layout, const Origin& origin);

}  // namespace lorimer::project
