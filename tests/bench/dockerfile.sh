#!/bin/bash
# Usage: dockerfile.sh FOLDER WORK-FOLDER...
# Runs the steps of each oss-fuzz/Dockerfile in a clean root, then build.sh with no network, and starts the targets on
# their seeds in the base alone. A Debian 12 with clang stands in for OSS-Fuzz's base, and the work folder's own
# sources answer the `git clone`. Needs root and debootstrap; FOLDER keeps the base.
set -Eeuo pipefail
folder=$(realpath --canonicalize-missing -- "$1")

# Usage: inside ROOT [BWRAP-OPTIONS] COMMAND...
inside() {
  bwrap --bind "$1" / --dev /dev --proc /proc --unshare-pid --die-with-parent --cap-add ALL --clearenv \
    --setenv PATH /usr/sbin:/usr/bin --setenv SRC /src --setenv WORK /work --setenv OUT /out "${@:2}"
}

make_base() {
  debootstrap --variant=minbase bookworm "$folder/new"
  # The network is reached as the host reaches it.
  cp --recursive --parents /etc/hosts /usr/local/share/ca-certificates "$folder/new"
  inside "$folder/new" apt-get install --yes --quiet=2 --no-install-recommends build-essential clang \
    libclang-rt-dev libc++-dev libc++abi-dev llvm cmake git curl ca-certificates unzip
  mkdir "$folder/new"/{src,work,out}
  mv "$folder/new" "$folder/base"
}

# Usage: stand_in_for_upstream WORK-FOLDER ROOT
stand_in_for_upstream() {
  cp --recursive "$1/source" "$2/upstream"
  git -C "$2/upstream" init --quiet
  git -C "$2/upstream" add --all --force
  git -C "$2/upstream" -c user.name=test -c user.email=test@example.org commit --quiet --allow-empty --message sources
}

# Usage: follow_dockerfile DIRECTORY ROOT
# Leaves the last WORKDIR in `workdir`.
follow_dockerfile() {
  local instruction rest address
  address=$(grep -oP '^RUN git clone .*\s\K\S+(?= \S+$)' "$1/Dockerfile")
  workdir=/src
  # shellcheck disable=SC2162 # A backslash continues the line, as it does for Docker.
  while read -u 3 instruction rest; do
    case $instruction in
    '' | '#'* | FROM) ;;
    RUN) inside "$2" --chdir "$workdir" sh -c "${rest/"$address"/file:///upstream}" ;;
    COPY) inside "$2" --ro-bind "$1" /mnt --chdir /mnt sh -c "cp --recursive $rest" ;;
    WORKDIR) workdir=$(inside "$2" --chdir "$workdir" sh -c "realpath $rest") ;;
    *) echo "$1/Dockerfile: unknown instruction $instruction" && false ;;
    esac
  done 3<"$1/Dockerfile"
}

# Usage: try WORK-FOLDER
try() {
  local root=$folder/project flags target
  rm -rf "$root"
  cp --archive "$folder/base" "$root"
  stand_in_for_upstream "$1" "$root"
  follow_dockerfile "$1/oss-fuzz" "$root"
  flags='-O1 -fno-omit-frame-pointer -gline-tables-only -DFUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION'
  flags+=' -fsanitize=address -fsanitize-address-use-after-scope -fsanitize=fuzzer-no-link'
  # Debian's libFuzzer needs libstdc++, where OSS-Fuzz's has its own library.
  inside "$root" --unshare-net --chdir "$workdir" env CC=clang CXX=clang++ CFLAGS="$flags" \
    CXXFLAGS="$flags -stdlib=libc++" LIB_FUZZING_ENGINE='-fsanitize=fuzzer -l:libstdc++.so.6' SANITIZER=address \
    FUZZING_ENGINE=libfuzzer ARCHITECTURE=x86_64 bash -eux /src/build.sh
  for target in "$root"/out/*_fuzzer; do
    # shellcheck disable=SC2016
    inside "$folder/base" --unshare-net --ro-bind "$root/out" /out --tmpfs /tmp --chdir /tmp bash -euc \
      'unzip -qj "$1_seed_corpus.zip"; "$1" -runs=0 .' bash "/out/${target##*/}"
  done
}

mkdir -p "$folder"
exec 4>&1 >"$folder/log" 2>&1
trap 'echo "That failed; see $folder/log." >&4' ERR
[[ -d $folder/base ]] || make_base
for work in "${@:2}"; do
  try "$work"
  echo "$work: its targets are built, and survive their seeds" >&4
done
