debian: {package: jansson, version: 2.14-2}
upstream:
  repository: https://github.com/akheron/jansson
  release: v2.14
packages: [cmake]
build: |
  cmake -S . -B _build -DJANSSON_BUILD_DOCS=OFF -DJANSSON_EXAMPLES=OFF -DJANSSON_WITHOUT_TESTS=ON
  cmake --build _build -j "$JOBS"
libraries: [_build/lib/libjansson.a]
link_flags: [-lm]
headers: [jansson.h]
include_dirs: [src, _build/include]
baseline:
  harnesses:
    - name: json_load_dump_fuzzer
      sources: test/ossfuzz/json_load_dump_fuzzer.cc
      seeds: test/suites/*/*/input
