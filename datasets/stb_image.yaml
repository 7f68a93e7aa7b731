debian: {package: libstb, version: 0.0~git20220908.8b5f1f3+ds-1}
upstream:
  repository: https://github.com/nothings/stb
  release: 8b5f1f3
build: |
  printf '#define STB_IMAGE_IMPLEMENTATION\n#include "stb_image.h"\n' >stb_image.c
  $CC -c stb_image.c
  ar rcs libstb_image.a stb_image.o
libraries: [libstb_image.a]
link_flags: [-lm]
headers: [stb_image.h]
include_dirs: [.]
baseline:
  # The harness holds a copy of the library. It links ours instead, so that both sides count the same code.
  build: |
    sed -i '/define STB_IMAGE_IMPLEMENTATION/d' tests/stbi_read_fuzzer.c
    sed -i '1i #include <stdint.h>' tests/stbi_read_fuzzer.c
  sources: tests/stbi_read_fuzzer.c
  dictionary: tests/stb_png.dict
  harnesses:
    - {name: stb_png_read_fuzzer, seeds: tests/pngsuite}
    - {name: stbi_read_fuzzer, seeds: [tests/pngsuite, tests/pbm]}
