debian: {package: lhasa, version: 0.3.1-4}
upstream:
  homepage: https://fragglet.github.io/lhasa
  repository: https://github.com/fragglet/lhasa
  release: v0.3.1
packages: [autoconf, automake, libtool, pkg-config]
build: |
  autoreconf --force --install
  ./configure --disable-shared
  make -C lib -j "$JOBS" liblhasa.la
libraries: [lib/.libs/liblhasa.a]
headers: [lhasa.h]
include_dirs: [lib/public]
