debian: {package: c-ares, version: 1.18.1-3}
upstream:
  homepage: https://c-ares.org
  repository: https://github.com/c-ares/c-ares
  release: cares-1_18_1
packages: [cmake]
build: |
  cmake -S . -B _build -DCARES_STATIC=ON -DCARES_SHARED=OFF -DCARES_BUILD_TOOLS=OFF
  cmake --build _build -j "$JOBS"
libraries: [_build/lib/libcares.a]
headers: [ares.h]
include_dirs: [_build, include]
baseline:
  flags: -Isrc/lib
  harnesses:
    - {name: ares_parse_reply_fuzzer, sources: test/ares-test-fuzz.c, seeds: test/fuzzinput}
    - {name: ares_create_query_fuzzer, sources: test/ares-test-fuzz-name.c, seeds: test/fuzznames}
