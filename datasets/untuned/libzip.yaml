debian: {package: libzip, version: 1.7.3-1}
baseline:
  harnesses:
    - name: zip_read_fuzzer
      sources: regress/zip_read_fuzzer.cc
      seeds: regress/*.zip
      dictionary: regress/zip_read_fuzzer.dict
