debian: {package: zlib, version: "1:1.2.13.dfsg-1"}
upstream:
  homepage: https://zlib.net
  repository: https://github.com/madler/zlib
  release: v1.2.13
build: |
  ./configure --static
  make -j "$JOBS" libz.a
libraries: [libz.a]
headers: [zlib.h]
include_dirs: [.]
