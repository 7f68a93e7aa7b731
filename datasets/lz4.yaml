debian: {package: lz4, version: 1.9.4-1}
upstream:
  homepage: https://lz4.org
  repository: https://github.com/lz4/lz4
  release: v1.9.4
build: make -C lib liblz4.a
libraries: [lib/liblz4.a]
headers: [lz4.h, lz4hc.h, lz4frame.h]
include_dirs: [lib]
baseline:
  sources: [ossfuzz/lz4_helpers.c, ossfuzz/fuzz_data_producer.c]
  flags: [-DLZ4_DEBUG=1, -DXXH_NAMESPACE=LZ4_]
  harnesses:
    - {name: compress_fuzzer, sources: ossfuzz/compress_fuzzer.c}
    - {name: decompress_fuzzer, sources: ossfuzz/decompress_fuzzer.c}
    - {name: round_trip_fuzzer, sources: ossfuzz/round_trip_fuzzer.c}
    - {name: round_trip_stream_fuzzer, sources: ossfuzz/round_trip_stream_fuzzer.c}
    - {name: compress_hc_fuzzer, sources: ossfuzz/compress_hc_fuzzer.c}
    - {name: round_trip_hc_fuzzer, sources: ossfuzz/round_trip_hc_fuzzer.c}
    - {name: compress_frame_fuzzer, sources: ossfuzz/compress_frame_fuzzer.c}
    - {name: round_trip_frame_fuzzer, sources: ossfuzz/round_trip_frame_fuzzer.c}
    - {name: round_trip_frame_uncompressed_fuzzer, sources: ossfuzz/round_trip_frame_uncompressed_fuzzer.c}
    - {name: decompress_frame_fuzzer, sources: ossfuzz/decompress_frame_fuzzer.c}
