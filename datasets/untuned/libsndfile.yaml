debian: {package: libsndfile, version: 1.2.0-1+deb12u1}
baseline:
  harnesses:
    - {name: sndfile_fuzzer, sources: ossfuzz/sndfile_fuzzer.cc}
    - {name: sndfile_alt_fuzzer, sources: ossfuzz/sndfile_alt_fuzzer.cc}
