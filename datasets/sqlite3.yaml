debian: {package: sqlite3, version: 3.40.1-2+deb12u2}
upstream:
  homepage: https://www.sqlite.org
  repository: https://github.com/sqlite/sqlite
  release: version-3.40.1
packages: [tcl]
# The limits keep one statement from using up a fuzzer's memory.
build: |
  mkdir _build
  cd _build
  ../configure --disable-shared --disable-tcl --disable-readline
  make sqlite3.c
  $CC -c sqlite3.c -DSQLITE_THREADSAFE=0 -DSQLITE_OMIT_LOAD_EXTENSION -DSQLITE_MAX_LENGTH=128000000 \
    -DSQLITE_MAX_SQL_LENGTH=128000000 -DSQLITE_PRINTF_PRECISION_LIMIT=1048576 -DSQLITE_MAX_PAGE_COUNT=16384
  ar rcs libsqlite3.a sqlite3.o
libraries: [_build/libsqlite3.a]
link_flags: [-lm]
headers: [sqlite3.h]
include_dirs: [_build]
baseline:
  harnesses:
    - {name: ossfuzz, sources: test/ossfuzz.c}
    - {name: dbfuzz2, sources: test/dbfuzz2.c, seeds: test/dbfuzz2-seed*}
