#!/bin/bash
# Usage: dockerfile.sh FOLDER WORK-FOLDER...
# Builds each oss-fuzz/Dockerfile with Buildah, runs build.sh in the image as OSS-Fuzz does, and starts the
# targets on their seeds in the base alone. That base stands in for OSS-Fuzz's: a Debian 12 with clang. The
# work folder's own sources answer the `git clone`. Needs root, buildah and debootstrap; FOLDER keeps the base.
set -euo pipefail
folder=$(realpath --canonicalize-missing -- "$1")
export BUILDAH_ISOLATION=chroot

builder() {
  buildah --root "$folder/images" --runroot "$folder/state" --storage-driver vfs "$@"
}

make_base() {
  local container
  debootstrap --variant=minbase bookworm "$folder/root" >"$folder/debootstrap.log"
  # The network is reached as the host reaches it.
  cp --recursive --parents /usr/local/share/ca-certificates "$folder/root"
  container=$(builder from scratch)
  builder add --quiet "$container" "$folder/root" /
  builder run "$container" -- apt-get install --yes --quiet=2 --no-install-recommends build-essential clang \
    libclang-rt-dev libc++-dev libc++abi-dev llvm cmake git curl ca-certificates unzip >"$folder/base.log"
  builder run "$container" -- mkdir /src /work /out
  builder config --env SRC=/src --env WORK=/work --env OUT=/out --workingdir /src "$container"
  builder commit --quiet --rm "$container" base
}

# Usage: stand_in_for_upstream WORK-FOLDER PLACE
stand_in_for_upstream() {
  local address
  address=$(grep -oP '^RUN git clone .*\s\K\S+(?= \S+$)' "$1/oss-fuzz/Dockerfile")
  cp --recursive "$1/source" "$2/upstream"
  git -C "$2/upstream" init --quiet
  git -C "$2/upstream" add --all --force
  git -C "$2/upstream" -c user.name=test -c user.email=test@example.org commit --quiet --message sources
  git config --file "$2/gitconfig" url.file:///upstream.insteadOf "$address"
}

# Usage: try WORK-FOLDER
try() {
  local place flags container target
  place=$(mktemp --directory --tmpdir="$folder")
  mkdir "$place/out"
  stand_in_for_upstream "$1" "$place"
  builder build --pull=never --from base --tag project --volume "$place/upstream:/upstream:ro" \
    --volume "$place/gitconfig:/etc/gitconfig:ro" "$1/oss-fuzz" >"$place/log" 2>&1
  flags='-O1 -fno-omit-frame-pointer -gline-tables-only -DFUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION'
  flags+=' -fsanitize=address -fsanitize-address-use-after-scope -fsanitize=fuzzer-no-link'
  container=$(builder from --pull=never project)
  # Debian's libFuzzer needs libstdc++, where OSS-Fuzz's has its own library.
  builder run --volume "$place/out:/out" "$container" -- unshare --net env CC=clang CXX=clang++ \
    CFLAGS="$flags" CXXFLAGS="$flags -stdlib=libc++" LIB_FUZZING_ENGINE='-fsanitize=fuzzer -lstdc++' \
    SANITIZER=address FUZZING_ENGINE=libfuzzer ARCHITECTURE=x86_64 bash -eux /src/build.sh >>"$place/log" 2>&1
  builder rm "$container" >/dev/null
  builder rmi project >/dev/null
  container=$(builder from --pull=never base)
  for target in "$place"/out/*_fuzzer; do
    # shellcheck disable=SC2016
    builder run --volume "$place/out:/out:ro" "$container" -- unshare --net bash -euc \
      'cd "$(mktemp -d)"; unzip -qj "$1_seed_corpus.zip"; "$1" -runs=0 .' bash "/out/${target##*/}" >>"$place/log" 2>&1
    echo "$1: ${target##*/} is built, and survives its seeds"
  done
  builder rm "$container" >/dev/null
  rm -rf "$place"
}

mkdir -p "$folder"
trap 'echo "That failed; see the logs in $folder." >&2' ERR
set -E
builder inspect --type image base &>/dev/null || make_base
for work in "${@:2}"; do try "$work"; done
