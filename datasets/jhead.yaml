debian: {package: jhead, version: "1:3.06.0.1-6"}
upstream:
  homepage: https://www.sentex.ca/~mwandel/jhead
  repository: https://github.com/Matthias-Wandel/jhead
  release: 3.06.0.1
packages: [dpkg-dev]
build: |
  make -j "$JOBS"
  archive-objects --application jhead libjhead.a
libraries: [libjhead.a]
link_flags: [-lm]
application: true
headers: [jhead.h]
include_dirs: [.]
