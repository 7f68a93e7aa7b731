debian: {package: unrtf, version: 0.21.10-clean-1}
upstream:
  homepage: https://www.gnu.org/software/unrtf
  repository: https://hg.savannah.gnu.org/hgweb/unrtf
  archive: https://ftp.gnu.org/gnu/unrtf/unrtf-0.21.10.tar.gz
packages: [autoconf, automake]
build: |
  mkdir -p config
  autoreconf --force --install
  ./configure
  make -C src -j "$JOBS"
  archive-objects --application src/unrtf libunrtf.a
libraries: [libunrtf.a]
application: true
headers: [stdio.h, defs.h, word.h, parse.h, convert.h, output.h, user.h, path.h, main.h]
include_dirs: [src]
runtime_data: [outputs]
