debian: {package: libjpeg-turbo, version: "1:2.1.5-2"}
upstream:
  homepage: https://libjpeg-turbo.org
  repository: https://github.com/libjpeg-turbo/libjpeg-turbo
  release: 2.1.5
packages: [cmake]
build: |
  cmake -S . -B _build -DWITH_SIMD=OFF -DENABLE_SHARED=OFF
  cmake --build _build -j "$JOBS" --target turbojpeg-static
# This archive holds the libjpeg API as well.
libraries: [_build/libturbojpeg.a]
headers: [stdio.h, jpeglib.h, turbojpeg.h]
include_dirs: [., _build]
baseline:
  # Upstream's seeds come from outside its tree. Its own test images stand in.
  harnesses:
    - name: cjpeg_fuzzer
      sources: [fuzz/cjpeg.cc, cdjpeg.c, rdbmp.c, rdgif.c, rdppm.c, rdswitch.c, rdtarga.c]
      flags: [-DBMP_SUPPORTED, -DGIF_SUPPORTED, -DPPM_SUPPORTED, -DTARGA_SUPPORTED]
      seeds: [testimages/*.bmp, testimages/*.ppm]
    - {name: compress_fuzzer, sources: fuzz/compress.cc, seeds: [testimages/*.bmp, testimages/*.ppm]}
    - {name: compress_yuv_fuzzer, sources: fuzz/compress_yuv.cc, seeds: [testimages/*.bmp, testimages/*.ppm]}
    - {name: libjpeg_turbo_fuzzer, sources: fuzz/decompress.cc, seeds: testimages/*.jpg}
    - {name: decompress_yuv_fuzzer, sources: fuzz/decompress_yuv.cc, seeds: testimages/*.jpg}
    - {name: transform_fuzzer, sources: fuzz/transform.cc, seeds: testimages/*.jpg}
