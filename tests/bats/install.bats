#!/usr/bin/env bats
# An installed Lorimer, away from the checkout. It also gives `dataset` miniature projects to work on.

load helpers

setup_file() {
  cd "$BATS_FILE_TMPDIR" || return
  lorimer_make install PREFIX=first
  mv first "moved (twice)"
  export INSTALLED="$PWD/moved (twice)/lib/lorimer"
  PATH="$PWD/moved (twice)/bin:$PATH"
}

setup() {
  cd "$BATS_TEST_TMPDIR" || return
  unset WORKDIR
}

# Usage: add_to_dataset NAME FOLDER
add_to_dataset() {
  git -C "$2" init --quiet
  git -C "$2" add .
  git -C "$2" -c user.name=Test -c user.email=test@example.com commit --quiet --message Start
  printf 'upstream:\n  repository: file://%s\n' "$PWD/$2" >"$INSTALLED/datasets/$1.yaml"
}

@test "only lorimer is on PATH, and it runs goals and tools" {
  assert_equal "$(ls "$INSTALLED/../../bin")" lorimer
  run -0 lorimer
  assert_output_has "  pipeline "
  assert_output_has " sfg "
  refute_output_has "  lint "
  run -0 lorimer label --help
  assert_output_has "Usage: label"
  run -0 lorimer --version
  [[ $output =~ ^lorimer\ [0-9.]+$ ]]
  run -0 lorimer doctor
  assert_output_has "ok       clang builds"
}

@test "a project is served from its own folder with the checkout out of sight" {
  cp -r "$LIBS/twin" twin
  cd twin
  local hide=(bwrap --dev-bind / / --tmpfs "$ROOT")
  "${hide[@]}" true || skip "bubblewrap cannot start here"
  run -0 "${hide[@]}" lorimer pipeline PROJECT=twin SOURCE=.
  assert_output_has "OSS-Fuzz  work/twin/oss-fuzz"
  [[ ! -e work/twin/source/work ]]
  run -0 lorimer pipeline PROJECT=twin SOURCE=.
  refute_output_has "twin: "
}

@test "the dataset goes on past a failure, tabulates it, and resumes" {
  cp -r "$LIBS/twin" good
  cp -r "$LIBS/twin" bad
  echo '#error a | b' >>bad/twin.c
  add_to_dataset good good
  add_to_dataset bad bad

  run -0 lorimer dataset PROJECTS="bad good"
  assert_output_has "Projects with a proven harness: 1 of 2."
  assert_json work/dataset/table.json '.projects[0] | .project == "bad" and (.failure | startswith("prepare: "))'
  assert_json work/dataset/table.json '.projects[1] | .failure == "" and .functions == 2 and .kept == 2
    and .coverage.branches.reached > 0 and .peak_kilobytes > 0'
  grep '^| good | .* | 2 | 2 | 2 | 2 | 2 | ' work/dataset/table.md

  run -0 lorimer dataset PROJECTS="bad good"
  assert_output_has "bad: building"
  refute_output_has "good: "
}

@test "a misspelt project stops the dataset before it starts" {
  run -2 lorimer dataset PROJECTS="lz4 ../nonesuch"
  [[ ! -e work ]]
}

@test "the Debian package holds the command and declares what it needs" {
  run -0 lorimer_make deb DESTDIR=.
  run -0 dpkg-deb --field lorimer_*.deb Depends
  assert_output_has "libyaml-cpp"
  assert_output_has ", clang,"
  dpkg-deb --extract lorimer_*.deb unpacked
  run -0 unpacked/usr/bin/lorimer sfg --version
}
