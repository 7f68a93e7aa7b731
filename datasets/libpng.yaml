debian: {package: libpng1.6, version: 1.6.39-2+deb12u5}
upstream:
  homepage: http://www.libpng.org/pub/png/libpng.html
  repository: https://github.com/pnggroup/libpng
  release: v1.6.39
packages: [cmake, mawk, zlib1g-dev]
build: |
  cmake -S . -B _build -DPNG_SHARED=OFF -DPNG_EXECUTABLES=OFF -DPNG_TESTS=OFF -DPNG_HARDWARE_OPTIMIZATIONS=OFF
  cmake --build _build -j "$JOBS"
libraries: [_build/libpng16.a]
link_flags: ["-l:libz.a", -lm]
headers: [png.h]
include_dirs: [., _build]
baseline:
  build: |
    mkdir _seeds
    find . -name '*.png' -not -path '*crashers*' -not -path './_*' -exec cp --parents -t _seeds {} +
  harnesses:
    - name: libpng_read_fuzzer
      sources: contrib/oss-fuzz/libpng_read_fuzzer.cc
      seeds: _seeds
      dictionary: contrib/oss-fuzz/png.dict
