debian: {package: libarchive, version: 3.6.2-1+deb12u5}
upstream:
  homepage: https://libarchive.org
  repository: https://github.com/libarchive/libarchive
  release: v3.6.2
packages: [cmake, liblzma-dev, zlib1g-dev]
build: |
  cmake -S . -B _build -DCMAKE_BUILD_TYPE=Debug \
    -DENABLE_{TEST,TAR,CPIO,CAT,WERROR,ACL,XATTR,ICONV}=OFF \
    -DENABLE_{OPENSSL,NETTLE,MBEDTLS,LIBB2,LZ4,LZO,ZSTD,BZip2,LIBXML2,EXPAT,PCREPOSIX}=OFF
  cmake --build _build -j "$JOBS" --target archive_static
libraries: [_build/libarchive/libarchive.a]
link_flags: ["-l:liblzma.a", "-l:libz.a"]
headers: [archive.h, archive_entry.h]
include_dirs: [libarchive]
baseline:
  build: unzip -qo contrib/oss-fuzz/corpus.zip -d _seeds
  harnesses:
    - {name: libarchive_fuzzer, sources: contrib/oss-fuzz/libarchive_fuzzer.cc, seeds: _seeds}
