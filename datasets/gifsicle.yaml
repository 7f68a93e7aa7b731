debian: {package: gifsicle, version: 1.93-2}
upstream:
  homepage: https://www.lcdf.org/gifsicle
  repository: https://github.com/kohler/gifsicle
  release: v1.93
packages: [autoconf, automake]
build: |
  autoreconf --force --install
  ./configure --disable-{gifview,gifdiff,threads}
  make -C src -j "$JOBS"
  archive-objects --application src/gifsicle libgifsicle.a
libraries: [libgifsicle.a]
link_flags: [-lm]
application: true
headers: [config.h, lcdfgif/gif.h, gifsicle.h]
include_dirs: [., include, src]
