#!/bin/bash -eu
# The project's own harnesses.
read -ra cxx <<<"$CXX $CXXFLAGS"
cmake -S . -B "$WORK/build" -DSNAPPY_BUILD_TESTS=OFF -DSNAPPY_BUILD_BENCHMARKS=OFF
cmake --build "$WORK/build"
for name in compress uncompress; do
  "${cxx[@]}" -I. -I"$WORK/build" "snappy_${name}_fuzzer.cc" "$WORK/build/libsnappy.a" "$LIB_FUZZING_ENGINE" -o "$OUT/$name"
done
