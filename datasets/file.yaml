debian: {package: file, version: "1:5.44-3"}
upstream:
  homepage: https://www.darwinsys.com/file
  repository: https://github.com/file/file
  release: FILE5_44
packages: [autoconf, automake, libtool, zlib1g-dev]
build: |
  autoreconf --force --install
  ./configure --enable-static --disable-{shared,libseccomp,bzlib,xzlib,zstdlib,lzlib}
  make -C src -j "$JOBS"
  make -C magic
libraries: [src/.libs/libmagic.a]
link_flags: ["-l:libz.a"]
headers: [magic.h]
include_dirs: [src]
runtime_data: [magic/magic.mgc]
