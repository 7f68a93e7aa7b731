debian: {package: expat, version: 2.5.0-1+deb12u2}
upstream:
  homepage: https://libexpat.github.io
  repository: https://github.com/libexpat/libexpat
  release: R_2_5_0
packages: [autoconf, automake, libtool]
build: |
  cd expat
  ./buildconf.sh
  ./configure --disable-shared --without-xmlwf --without-examples --without-tests --without-docbook
  make -C lib -j "$JOBS" libexpat.la
libraries: [expat/lib/.libs/libexpat.a]
link_flags: [-lm]
headers: [expat.h]
include_dirs: [expat/lib]
baseline:
  # Upstream builds each of its two harnesses once for each encoding.
  harnesses:
    - name: xml_parse_fuzzer_UTF-16
      sources: expat/fuzz/xml_parse_fuzzer.c
      flags: -DENCODING_FOR_FUZZING=UTF-16
    - name: xml_parse_fuzzer_UTF-8
      sources: expat/fuzz/xml_parse_fuzzer.c
      flags: -DENCODING_FOR_FUZZING=UTF-8
    - name: xml_parse_fuzzer_ISO-8859-1
      sources: expat/fuzz/xml_parse_fuzzer.c
      flags: -DENCODING_FOR_FUZZING=ISO-8859-1
    - name: xml_parse_fuzzer_US-ASCII
      sources: expat/fuzz/xml_parse_fuzzer.c
      flags: -DENCODING_FOR_FUZZING=US-ASCII
    - name: xml_parse_fuzzer_UTF-16BE
      sources: expat/fuzz/xml_parse_fuzzer.c
      flags: -DENCODING_FOR_FUZZING=UTF-16BE
    - name: xml_parse_fuzzer_UTF-16LE
      sources: expat/fuzz/xml_parse_fuzzer.c
      flags: -DENCODING_FOR_FUZZING=UTF-16LE
    - name: xml_parsebuffer_fuzzer_UTF-16
      sources: expat/fuzz/xml_parsebuffer_fuzzer.c
      flags: -DENCODING_FOR_FUZZING=UTF-16
    - name: xml_parsebuffer_fuzzer_UTF-8
      sources: expat/fuzz/xml_parsebuffer_fuzzer.c
      flags: -DENCODING_FOR_FUZZING=UTF-8
    - name: xml_parsebuffer_fuzzer_ISO-8859-1
      sources: expat/fuzz/xml_parsebuffer_fuzzer.c
      flags: -DENCODING_FOR_FUZZING=ISO-8859-1
    - name: xml_parsebuffer_fuzzer_US-ASCII
      sources: expat/fuzz/xml_parsebuffer_fuzzer.c
      flags: -DENCODING_FOR_FUZZING=US-ASCII
    - name: xml_parsebuffer_fuzzer_UTF-16BE
      sources: expat/fuzz/xml_parsebuffer_fuzzer.c
      flags: -DENCODING_FOR_FUZZING=UTF-16BE
    - name: xml_parsebuffer_fuzzer_UTF-16LE
      sources: expat/fuzz/xml_parsebuffer_fuzzer.c
      flags: -DENCODING_FOR_FUZZING=UTF-16LE
