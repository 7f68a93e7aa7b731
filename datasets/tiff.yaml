debian: {package: tiff, version: 4.5.0-6+deb12u4}
upstream:
  homepage: https://libtiff.gitlab.io/libtiff
  repository: https://gitlab.com/libtiff/libtiff
  release: v4.5.0
packages: [cmake, libjpeg-dev, zlib1g-dev]
build: |
  cmake -S . -B _build -DBUILD_SHARED_LIBS=OFF -Dtiff-{tools,tests,contrib,docs}=OFF \
    -D{cxx,libdeflate,jbig,lerc,lzma,zstd,webp,jpeg12}=OFF
  cmake --build _build -j "$JOBS" --target tiff
libraries: [_build/libtiff/libtiff.a]
link_flags: ["-l:libjpeg.a", "-l:libz.a", -lm]
headers: [tiffio.h]
include_dirs: [libtiff, _build/libtiff]
baseline:
  # Upstream's seeds and dictionary come from outside its tree. Its own test images stand in.
  harnesses:
    - name: tiff_read_rgba_fuzzer
      sources: [contrib/oss-fuzz/tiff_read_rgba_fuzzer.cc, libtiff/tif_stream.cxx]
      seeds: test/images/*.tif*
