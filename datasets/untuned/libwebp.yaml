debian: {package: libwebp, version: 1.2.4-0.2+deb12u1}
baseline:
  # Upstream's seeds come from outside its tree. Its own example stands in.
  flags: [-I., -Isrc]
  seeds: examples/test.webp
  dictionary: tests/fuzzer/fuzz.dict
  harnesses:
    - {name: advanced_api_fuzzer, sources: tests/fuzzer/advanced_api_fuzzer.c}
    - {name: animation_api_fuzzer, sources: tests/fuzzer/animation_api_fuzzer.c}
    - {name: animdecoder_fuzzer, sources: [tests/fuzzer/animdecoder_fuzzer.cc, imageio/imageio_util.c]}
    - {name: animencoder_fuzzer, sources: tests/fuzzer/animencoder_fuzzer.cc}
    - {name: enc_dec_fuzzer, sources: tests/fuzzer/enc_dec_fuzzer.cc}
    - {name: mux_demux_api_fuzzer, sources: tests/fuzzer/mux_demux_api_fuzzer.c}
    - {name: simple_api_fuzzer, sources: tests/fuzzer/simple_api_fuzzer.c}
