debian: {package: libplist, version: 2.2.0-6}
upstream:
  homepage: https://libimobiledevice.org
  repository: https://github.com/libimobiledevice/libplist
  release: 2.2.0
packages: [autoconf, autoconf-archive, automake, libtool, pkg-config]
build: |
  autoreconf --force --install
  ./configure --disable-shared --without-cython
  make -C libcnary -j "$JOBS"
  make -C src -j "$JOBS" libplist-2.0.la
libraries: [src/.libs/libplist-2.0.a]
link_flags: [-lm, -lpthread]
headers: [plist/plist.h]
include_dirs: [include]
baseline:
  harnesses:
    - name: bplist_fuzzer
      sources: fuzz/bplist_fuzzer.cc
      seeds: [test/data/*.bplist, fuzz/bplist-crashes, fuzz/bplist-leaks]
      dictionary: fuzz/bplist.dict
      options: max_len=4096
    - name: xplist_fuzzer
      sources: fuzz/xplist_fuzzer.cc
      seeds: [test/data/*.plist, fuzz/xplist-crashes, fuzz/xplist-leaks]
      dictionary: fuzz/xplist.dict
      options: max_len=4096
