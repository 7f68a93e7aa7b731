debian: {package: jq, version: 1.6-2.1+deb12u2}
upstream:
  homepage: https://jqlang.org
  repository: https://github.com/jqlang/jq
  release: jq-1.6
packages: [autoconf, automake, bison, flex, libtool]
build: |
  autoreconf --force --install
  ./configure --disable-{shared,docs,valgrind} --with-oniguruma=no
  make src/builtin.inc src/version.h src/parser.c src/lexer.c
  make -j "$JOBS" libjq.la
libraries: [.libs/libjq.a]
link_flags: [-lm, -lpthread]
headers: [jq.h, jv.h]
include_dirs: [src]
