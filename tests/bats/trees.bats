#!/usr/bin/env bats
# Source trees that are packed, incomplete or old.

load helpers

setup() {
  cd "$BATS_TEST_TMPDIR" || return
  export WORKDIR=$BATS_TEST_TMPDIR/work
  cp -r "$LIBS/pairs" pairs
}

# Usage: prepare SOURCE [FETCH-OPTION...]
prepare() {
  "$BIN/fetch" work/pairs --project pairs --source "$@" && "$BIN/prepare" work/pairs
}

@test "a tar or zip file gives the sources of the folder, without what macOS adds" {
  "$BIN/fetch" clean --project pairs --source pairs
  printf '\0\5\26\7' >pairs/src/._pairs.c
  mkdir -p __MACOSX/pairs
  cp pairs/src/._pairs.c __MACOSX/pairs/
  tar -czf pairs.tar.gz pairs
  zip -qr Pairs.ZIP pairs __MACOSX
  tar -C pairs -cJf flat.tar.xz .
  for source in pairs pairs.tar.gz Pairs.ZIP flat.tar.xz; do
    "$BIN/fetch" "from-$source" --project pairs --source "$source"
    diff -r clean/source "from-$source/source"
  done

  head -c 300 pairs.tar.gz >cut.tar.gz
  run -1 "$BIN/fetch" from-pairs --project pairs --source cut.tar.gz
  assert_output_has "cut.tar.gz: not a folder, nor a whole tar or zip file"
  diff -r clean/source from-pairs/source
}

@test "an archive is remembered, and followed when it changes" {
  tar -czf pairs.tar.gz pairs
  lorimer_make pipeline PROJECT=pairs SOURCE=pairs.tar.gz
  assert_json work/pairs/summary.json '(.harnesses | length) == 1'
  echo new >pairs/NEWS
  tar -czf pairs.tar.gz pairs
  run -1 "$BIN/triage" work/pairs
  assert_output_has "pairs.tar.gz has changed since it was built"
  lorimer_make pipeline PROJECT=pairs
  [[ -f work/pairs/source/NEWS ]]
}

@test "a huge file is not read, but its change is seen" {
  truncate -s 300M pairs/big.dat
  command time -o peak -f %M "$BIN/fetch" work/pairs --project pairs --source pairs
  (($(<peak) < 100000))
  truncate -s 70M pairs/big.dat
  "$BIN/fetch" work/pairs --project pairs --source pairs
  cmp pairs/big.dat work/pairs/source/big.dat
}

@test "an empty submodule is named, and nothing is to be installed" {
  mkdir -p pairs/vendor/dep
  printf '[submodule "dep"]\n\tpath = vendor/dep\n' >pairs/.gitmodules
  echo '#include "vendor/dep/dep.h"' >>pairs/src/scan.c
  run -1 prepare pairs
  assert_output_has "Empty submodules: vendor/dep. Run \`git submodule update"
  [[ $output != *"Install it"* ]]
}

@test "a header beside the folder, or elsewhere in its repository, is named with the folder to give" {
  mkdir -p top/common top/libs
  touch top/common/util.h top/libs/near.h
  mv pairs top/libs/
  echo '#include "../near.h"' >top/libs/pairs/extra.c
  run -1 prepare top/libs/pairs
  assert_output_has "../near.h lies outside SOURCE. Give SOURCE=$PWD/top/libs instead."

  echo '#include <util.h>' >top/libs/pairs/extra.c
  git -C top init --quiet
  git -C top add .
  run -1 prepare top/libs/pairs
  assert_output_has "util.h lies outside SOURCE. Give SOURCE=$PWD/top instead."
}

@test "a C++ file that the C code needs is built with it" {
  echo 'extern "C" int helper(int x) { return x; }' >pairs/src/helper.cpp
  echo 'int helper(int); int pairs_helped(void) { return helper(1); }' >>pairs/src/scan.c
  prepare pairs
  assert_json work/pairs/project.json '.has_cxx and .language != "c++"'
}

@test "a source that the makefile writes only behind a switch is written" {
  mv pairs/src/scan.c pairs/src/scan.txt
  printf '%s\n' 'CFLAGS = -Iinclude' 'libpairs.a: src/pairs.o src/scan.o' $'\tar rcs $@ $^' \
    'ifdef TABLES' 'src/scan.c: src/scan.txt' $'\tcp $< $@' endif >pairs/Makefile
  prepare pairs
  grep -q 'make TABLES=1' work/pairs/recipe.yaml
}

@test "CMake that always adds an archive of the same name is left its shared library" {
  printf '%s\n' 'project(pairs C)' 'include_directories(include)' 'add_library(pairs src/pairs.c src/scan.c)' \
    'add_library(also STATIC src/pairs.c src/scan.c)' 'set_target_properties(also PROPERTIES OUTPUT_NAME pairs)' \
    >pairs/CMakeLists.txt
  prepare pairs
  grep -q 'BUILD_SHARED_LIBS=ON' work/pairs/recipe.yaml
}

@test "CMake that asks for its own version is told one" {
  printf '%s\n' 'project(pairs C)' 'if(NOT RELEASE_VERSION)' 'message(FATAL_ERROR "Give -DRELEASE_VERSION=<version>")' \
    'endif()' 'include_directories(include)' 'add_library(pairs src/pairs.c src/scan.c)' >pairs/CMakeLists.txt
  prepare pairs
  grep -q 'DRELEASE_VERSION=1.0.0' work/pairs/recipe.yaml
}

@test "a script named configure.sh is run" {
  printf '%s\n' '#!/bin/sh' 'cp Makefile.in Makefile' 'touch include/made.h' >pairs/configure.sh
  printf 'CFLAGS = -Iinclude\nlibpairs.a: src/pairs.o src/scan.o\n\tar rcs $@ $^\n' >pairs/Makefile.in
  echo '#include "made.h"' >>pairs/src/scan.c
  prepare pairs
  grep -q '^  ./configure.sh' work/pairs/recipe.yaml
}

@test "a minor file that does not compile is left out and named, but not a major one" {
  printf '%s\n' 'CFLAGS = -Iinclude' 'libpairs.a: src/pairs.o src/scan.o src/odd.o' $'\tar rcs $@ $^' >pairs/Makefile
  echo 'int odd(void) { int nested(void) { return 1; } return nested(); }' >pairs/src/odd.c
  run -0 prepare pairs
  assert_output_has "this goes unfuzzed: odd.c"
  grep -q "WRAPPER_SKIP+=' odd.c'" work/pairs/recipe.yaml

  rm -r work
  printf '// %9000s\n' . >>pairs/src/odd.c
  run prepare pairs
  [[ $output != *"goes unfuzzed"* ]]
}

@test "a dependency that is written in C++ brings its run time" {
  printf '%s\n' 'int always(void) __asm__("_ZN7testing8internal10AlwaysTrueEv");' \
    'int pairs_is_sure(void) { return always(); }' >>pairs/src/scan.c
  prepare pairs
  assert_json work/pairs/project.json '.link_flags[0:2] == ["-l:libgtest.a", "-lstdc++"]'
}

@test "a library that prints gets a quiet target, and a silent one keeps its streams" {
  cp -r "$LIBS/shapes/status" noisy
  lorimer_make pipeline PROJECT=noisy SOURCE=noisy
  run ! grep close_fd_mask work/noisy/build/oss-fuzz/out/*.options

  sed -i -e '1a #include <stdio.h>' -e '/^int status_load/a puts("loading"), fputs("a warning", stderr);' noisy/status.c
  lorimer_make pipeline PROJECT=noisy
  grep -x 'close_fd_mask = 3' work/noisy/build/oss-fuzz/out/*.options
}

@test "a configure script that refuses the source folder is run in another" {
  printf '%s\n' '#!/bin/sh' 'test -f configure && echo "error: cannot build in the source tree" && exit 1' \
    'cp ../Makefile.in Makefile' 'touch made.h' >pairs/configure
  printf 'VPATH = ../src\nCFLAGS = -I. -I../include\nlibpairs.a: pairs.o scan.o\n\tar rcs $@ $^\n' >pairs/Makefile.in
  echo '#include "made.h"' >>pairs/src/scan.c
  prepare pairs
  assert_json work/pairs/project.json '.libraries == ["_build/libpairs.a"]'
}

@test "CMake's files are found in a folder of their own" {
  mkdir -p pairs/build/cmake
  printf '%s\n' 'project(pairs C)' 'include_directories(../../include)' 'add_library(pairs ../../src/pairs.c ../../src/scan.c)' \
    >pairs/build/cmake/CMakeLists.txt
  prepare pairs
  grep -q -- '-S build/cmake' work/pairs/recipe.yaml
}

@test "a minor header that clashes with the main one gives way, though it comes first" {
  echo 'typedef int pairs;' >pairs/include/pairs/atomic.h
  prepare pairs
  assert_json work/pairs/project.json '.headers == ["pairs/pairs.h"]'
}

@test "a header that defines a table of the library's is left out, also if it needs another before it" {
  echo 'pairs* pairs_known[2] = {NULL};' >pairs/include/pairs/known.h
  echo '#include "pairs/known.h"' >>pairs/src/pairs.c
  prepare pairs
  assert_json work/pairs/project.json '.headers == ["pairs/pairs.h"]'
}

@test "two libraries may hold the same helpers" {
  echo 'int shared_help(void) { return 1; }' >pairs/src/help.c
  printf '%s\n' 'project(pairs C)' 'include_directories(include)' 'add_library(pairs src/pairs.c src/help.c)' \
    'add_library(scan src/scan.c src/help.c)' >pairs/CMakeLists.txt
  prepare pairs
  assert_json work/pairs/project.json '.libraries | sort == ["_build/libpairs.a", "_build/libscan.a"]'
}

@test "a library of C++ headers is not taken for the little C beside it" {
  cp -R "$LIBS/cxx/reel" reel
  mkdir reel/tap
  echo 'void tap_ok(int passed) {}' >reel/tap/tap.c
  prepare reel
  assert_json work/pairs/project.json '.language == "c++" and .headers == ["reel.hpp"]'
}

@test "a C library is not taken for the long C++ header that wraps it" {
  { printf '#include "pairs/pairs.h"\nnamespace pairs {}\n' && printf '// %9000s\n' .; } >pairs/include/pairs/pairs.hpp
  prepare pairs
  assert_json work/pairs/project.json '.language == "c" and .headers == ["pairs/pairs.h"]'
}

@test "a recipe with only a header gets its include folder" {
  echo 'headers: pairs/pairs.h' >mine.yaml
  prepare pairs --recipe mine.yaml
  assert_json work/pairs/project.json '.headers == ["pairs/pairs.h"] and .include_dirs == ["include"]'
}

@test "a library from before C89, with a function named run, in a folder that is not ASCII" {
  mkdir -p josé/include
  printf '%s\n' 'struct sum *run();' 'total();' 'void drop();' >josé/include/old.h
  cat >josé/old.c <<'C'
#include <stdlib.h>
#include "old.h"
struct sum { int n; };
struct sum *run(text, size)
char *text;
int size;
{
  struct sum *sum = calloc(1, sizeof *sum);
  while (sum && size > 0) if (text[--size] == '=') sum->n++;
  return sum;
}
total(sum) struct sum *sum; { return sum->n; }
void drop(sum) struct sum *sum; { free(sum); }
C
  lorimer_make pipeline PROJECT=old SOURCE=josé WORKDIR=é
  assert_json é/old/summary.json '[.harnesses[].isf] == ["run"] and .coverage.functions.reached == 3'
  assert_json é/old/findings.json '.findings == []'
}

@test "a header of static inline functions alone" {
  mkdir inline
  cat >inline/tally.h <<'C'
#include <stddef.h>
static inline int tally(const char *text, size_t size) {
  int count = 0;
  for (size_t i = 0; i < size; i++) {
    if (text[i] == '=') count++;
    if (text[i] == '!') return -1;
  }
  return count;
}
C
  lorimer_make pipeline PROJECT=tally SOURCE=inline
  assert_json work/tally/summary.json '[.harnesses[].isf] == ["tally"] and .coverage.branches.reached == 6'
}

@test "a build that lacks a package gets it, where the other goals would install one" {
  [[ $(id -u) == 0 ]] || skip "needs root"
  [[ -n $("$ROOT/pipelines/install-packages.sh" --list libjsmn-dev) ]] || skip "the package is installed"
  cp -r "$ROOT/tests/libs/shapes/status" needy
  echo '#include <jsmn.h>' >>needy/status.c
  run lorimer_make pipeline PROJECT=needy SOURCE="$PWD/needy"
  apt-get -qq -o DPkg::Lock::Timeout=600 purge libjsmn-dev
  assert_equal "$status" 0
  assert_output_has 'the build needs the package libjsmn-dev'
  grep -q libjsmn-dev "$WORKDIR/needy/oss-fuzz/Dockerfile"
}

@test "the Dockerfile names the package of a header that only the project's tool includes" {
  mkdir viewer
  cp "$ROOT"/tests/libs/gauge/gauge.[ch] viewer
  printf '#include <archive.h>\n#include <stdio.h>\nint main(void) { return 0; }\n' >viewer/view.c
  # shellcheck disable=SC2016  # These are Make's variables.
  printf 'all: libgauge.a view\nlibgauge.a: gauge.o\n\t$(AR) rc $@ $^\n' >viewer/Makefile
  run -0 lorimer_make pipeline PROJECT=viewer SOURCE="$PWD/viewer" EFFORT=0
  grep -q libarchive-dev "$WORKDIR/viewer/oss-fuzz/Dockerfile"
  run -1 grep libc6-dev "$WORKDIR/viewer/oss-fuzz/Dockerfile"
}

@test "a library that installs only its tools is a library, and not the part that its build leaves out" {
  cp -r "$ROOT/tests/libs/shapes/status" status
  mkdir -p status/newer/include
  echo 'int newer_parse(const char *text);' >status/newer/include/newer.h
  printf '#include "status.h"\nint main(void) { return 0; }\n' >status/show.c
  cat >status/CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.10)
project(status C)
add_library(status status.c)
add_executable(show show.c)
target_link_libraries(show status)
install(TARGETS show)
END
  "$BIN/fetch" work --project libstatus --source status
  "$BIN/prepare" work
  assert_json work/project.json '.libraries == ["_build/libstatus.a"] and .headers == ["status.h"]'
}

@test "a makefile that asks for a platform gets one that it lists" {
  cp -r "$ROOT/tests/libs/shapes/status" status
  printf '%s\n' 'none: ; @echo choose one of: aix posix' 'posix: status.o ; ar rcs libstatus.a status.o' >status/Makefile
  "$BIN/fetch" work --project status --source status
  "$BIN/prepare" work
  grep -q 'make -k posix' work/recipe.yaml
}

@test "of a C++ library only the archives are built, though it would install a tool first" {
  cp -r "$ROOT/tests/libs/cxx/morse" morse
  echo 'int main() {}' >morse/tool.cpp
  cat >morse/CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.10)
project(morse CXX)
add_library(morse morse.cpp)
add_executable(tool tool.cpp)
install(TARGETS tool morse)
install(FILES morse.h DESTINATION include)
END
  "$BIN/fetch" work --project morse --source morse
  "$BIN/prepare" work
  assert_json work/project.json '.libraries == ["_build/libmorse.a"] and .headers == ["morse.h"]'
  [[ -e work/build/address/_build/libmorse.a && ! -e work/build/address/_build/tool ]]
}
