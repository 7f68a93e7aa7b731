#!/usr/bin/env bats
# UPSTREAM=1, where the head has left the recipe behind.
# shellcheck disable=SC2016  # The dollars are those of the recipes.

load helpers

setup() {
  cd "$BATS_TEST_TMPDIR" || return
  cp -r "$LIBS/twin" head
}

commit_head() {
  git -C head init --quiet
  git -C head add .
  git -C head -c user.name=test -c user.email=test@example.org commit --quiet --message head
}

# Usage: fetch_with RECIPE-LINE...
fetch_with() {
  printf '%s\n' "upstream: {repository: 'file://$PWD/head'}" 'headers: [twin.h]' 'include_dirs: [.]' "$@" >recipe.yaml
  "$BIN/fetch" twin --project twin --recipe recipe.yaml --upstream
}

@test "a renamed library and a moved header are found, and the recipe's build is kept" {
  mkdir head/src
  mv head/twin.[ch] head/src/
  commit_head
  fetch_with 'build: $CC -DKEPT -c src/twin.c && ar rcs libtwin18.a twin.o' 'libraries: [libtwin16.a]'
  run -0 "$BIN/prepare" twin
  assert_output_has "does not fit upstream's head"
  assert_json twin/project.json '.libraries == ["libtwin18.a"] and (.include_dirs | index("src"))'
  grep -q KEPT twin/recipe.yaml
}

@test "a build that is gone is worked out anew, but only for a head" {
  commit_head
  fetch_with 'build: ./configure && make' 'libraries: [libtwin.a]'
  "$BIN/prepare" twin
  assert_json twin/project.json '.headers == ["twin.h"]'
  run -1 grep configure twin/recipe.yaml
  grep -q 'configure: No such file' twin/logs/recipe.log

  "$BIN/fetch" own --project twin --recipe recipe.yaml --source head
  run -1 "$BIN/prepare" own
  assert_output_has ./configure
}

@test "a head in Mercurial is cloned" {
  hg init head
  hg --cwd head commit --addremove --user test --message head
  fetch_with
  assert_json twin/origin.json ".version == \"$(hg --cwd head log --template '{node}')\""
  diff -r "$LIBS/twin" twin/source
}
