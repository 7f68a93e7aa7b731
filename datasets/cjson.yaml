debian: {package: cjson, version: 1.7.15-1+deb12u4}
upstream:
  repository: https://github.com/DaveGamble/cJSON
  release: v1.7.15
packages: [cmake]
build: |
  cmake -S . -B _build -DBUILD_SHARED_LIBS=OFF -DENABLE_CJSON_UTILS=ON -DENABLE_CJSON_TEST=OFF \
    -DENABLE_CUSTOM_COMPILER_FLAGS=OFF
  cmake --build _build -j "$JOBS"
libraries: [_build/libcjson_utils.a, _build/libcjson.a]
link_flags: [-lm]
headers: [cJSON.h, cJSON_Utils.h]
include_dirs: [.]
baseline:
  harnesses:
    - name: cjson_read_fuzzer
      sources: fuzzing/cjson_read_fuzzer.c
      seeds: fuzzing/inputs
      dictionary: fuzzing/json.dict
