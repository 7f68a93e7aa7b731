#!/usr/bin/env bats
# SOURCE= with no recipe: each build system, and sources as people keep them.
# shellcheck disable=SC2016  # The dollars are those of the build files.

load helpers

setup() {
  cd "$BATS_TEST_TMPDIR" || return
  export WORKDIR=$BATS_TEST_TMPDIR/work
  W=$WORKDIR/pairs
  cp -r "$LIBS/pairs" "my pairs"
}

# The emitted build.sh is run by the pipeline, so a harness with coverage shows that it instruments too.
assert_works() {
  lorimer_make pipeline PROJECT=pairs SOURCE="${1:-my pairs}" "${@:2}"
  assert_json "$W/summary.json" '(.harnesses | length) == 1 and .coverage.branches.reached > 5'
  assert_json "$W/project.json" '.headers == ["pairs/pairs.h"]'
}

@test "a bare folder, whose fuzzing material is never read, and whose recipe can be passed back" {
  assert_works
  assert_json "$W/project.json" '.samples == ["tests/data/two.pairs"] and .client_sources == ["examples/count.c"]'
  run -1 grep -rF "$(<"my pairs/fuzz/corpus/found.pairs")" "$W/seed-pool"
  grep -q FILL-IN "$W/oss-fuzz/Dockerfile"

  sed '/^hints:/,$d' "$W/recipe.yaml" >mine.yaml
  printf 'hints:\r\n  exclude: [no_such_function]\r\n' >>mine.yaml
  run -2 lorimer_make pipeline PROJECT=pairs RECIPE=mine.yaml SOURCE="my pairs"
  assert_output_has no_such_function
}

@test "CMake" {
  printf '%s\n' 'cmake_minimum_required(VERSION 3.13)' 'project(pairs C)' 'add_library(pairs src/pairs.c src/scan.c)' \
    'target_include_directories(pairs PUBLIC include)' 'install(TARGETS pairs)' 'install(DIRECTORY include/ TYPE INCLUDE)' >"my pairs/CMakeLists.txt"
  assert_works
  grep -q cmake "$W/oss-fuzz/build.sh"
}

@test "Meson" {
  printf '%s\n' "project('pairs', 'c')" "library('pairs', 'src/pairs.c', 'src/scan.c', include_directories: 'include', install: true)" \
    "install_headers('include/pairs/pairs.h', subdir: 'pairs')" >"my pairs/meson.build"
  assert_works
  grep -q meson "$W/oss-fuzz/build.sh"
}

@test "an optional part is switched off if its header is absent, or if the failure advises that" {
  echo '#include <libabsent.h>' >"my pairs/src/zipped.c"
  printf '%s\n' 'cmake_minimum_required(VERSION 3.13)' 'project(pairs C)' 'add_library(pairs src/pairs.c src/scan.c)' \
    'option(PAIRS_WITH_ABSENT "" ON)' 'option(PAIRS_WINDOWS "" ON)' 'option(PAIRS_WITH_COLOURS "" ON)' \
    'if(PAIRS_WITH_ABSENT)' 'target_sources(pairs PRIVATE src/zipped.c)' 'endif()' \
    'if(PAIRS_WINDOWS)' 'message(FATAL_ERROR "No display: try -DPAIRS_WINDOWS=OFF")' 'endif()' \
    'target_include_directories(pairs PUBLIC include)' >"my pairs/CMakeLists.txt"
  "$BIN/fetch" "$W" --project pairs --source "my pairs"
  "$BIN/prepare" "$W"
  run -0 grep -o 'PAIRS_[A-Z_=]*' "$W/recipe.yaml"
  [[ $output == $'PAIRS_WINDOWS=OFF\nPAIRS_WITH_ABSENT=OFF' ]]
}

@test "autotools without a configure, and without the ChangeLog that Automake wants" {
  printf '%s\n' 'AC_INIT([pairs], [1])' 'AM_INIT_AUTOMAKE([subdir-objects])' AC_PROG_CC AC_PROG_RANLIB \
    'AC_CONFIG_FILES([Makefile])' AC_OUTPUT >"my pairs/configure.ac"
  printf '%s\n' 'AM_CPPFLAGS = -Iinclude' 'lib_LIBRARIES = libpairs.a' 'libpairs_a_SOURCES = src/pairs.c src/scan.c' \
    'pkginclude_HEADERS = include/pairs/pairs.h' >"my pairs/Makefile.am"
  assert_works
  grep -q configure "$W/oss-fuzz/build.sh"
}

@test "a Makefile with its own CC and CFLAGS, already built in, and read-only" {
  printf 'CC = gcc\nCFLAGS = -O2 -Iinclude\nlibpairs.a: src/pairs.o src/scan.o\n\tar rcs $@ $^\n' >"my pairs/Makefile"
  make -C "my pairs"
  cp -a "my pairs" before
  chmod -R a-w "my pairs"
  assert_works
  chmod -R u+w "my pairs"
  diff -r before "my pairs"
}

@test "a one-header library" {
  mkdir one
  { cat "$LIBS/shapes/pull/pull.h" && echo '#ifdef PULL_IMPLEMENTATION' && sed 1d "$LIBS/shapes/pull/pull.c" && echo '#endif'; } >one/pull.h
  lorimer_make pipeline PROJECT=pull SOURCE=one
  assert_json "$WORKDIR/pull/summary.json" '[.harnesses[].isf] == ["pull_decode"]'
}

@test "CRLF, a byte-order mark, Latin-1, K&R and a symbolic link" {
  printf '/* caf\xe9 */\nint pairs_twice(n)\nint n;\n{ return 2 * n; }\n' >>"my pairs/src/pairs.c"
  sed -i '1s/^/\xef\xbb\xbf/; s/$/\r/' "my pairs"/src/*.c "my pairs"/include/pairs/*.h
  sed -i '1s/$/\n\/* caf\xe9 *\//' "my pairs"/include/pairs/*.h
  mv "my pairs/src/scan.c" scan.c
  ln -s "$PWD/scan.c" "my pairs/src/scan.c"
  assert_works
  assert_json "$W/facts.json" '.definitions_with_parse_errors == 0'
}

@test "a git URL records its commit, but the Dockerfile follows the head of its public origin" {
  git -C "my pairs" init --quiet
  git -C "my pairs" add .
  git -C "my pairs" -c user.name=test -c user.email=test@example.org commit --quiet --message first
  git clone --quiet --bare "my pairs" pairs.git
  git -C pairs.git remote set-url origin git@example.org:us/pairs.git
  assert_works "file://$PWD/pairs.git"
  assert_json "$W/summary.json" ".version == \"$(git -C pairs.git rev-parse HEAD)\""
  grep -q "git clone --depth 1 .* https://example.org/us/pairs.git pairs$" "$W/oss-fuzz/Dockerfile"

  rm -r "$W"
  echo "upstream: {repository: 'file://$PWD/pairs.git'}" >upstream.yaml
  lorimer_make pipeline PROJECT=pairs RECIPE=upstream.yaml UPSTREAM=1
  grep -q "git clone --depth 1" "$W/oss-fuzz/Dockerfile"
}

@test "an empty folder, no way in and a missing dependency are each named" {
  mkdir empty sums
  run -2 lorimer_make pipeline PROJECT=empty SOURCE=empty
  assert_output_has "empty"
  echo 'int sum(int a, int b);' >sums/sums.h
  echo 'int sum(int a, int b) { return a + b; }' >sums/sums.c
  run -2 lorimer_make pipeline PROJECT=sums SOURCE=sums
  assert_output_has "no public function was seen to take bytes or text from outside"
  echo '#include <absent/wire.h>' >>sums/sums.h
  run -2 lorimer_make pipeline PROJECT=wired SOURCE=sums
  assert_output_has "Missing: the header absent/wire.h"
  echo '#include <absent/dependency.h>' >>"my pairs/src/pairs.c"
  run -2 lorimer_make pipeline PROJECT=pairs SOURCE="my pairs"
  assert_output_has "absent/dependency.h"
}
