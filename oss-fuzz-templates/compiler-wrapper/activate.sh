#!/bin/bash
# Licensed under the Apache License, Version 2.0 (the "License");
# you may not use this file except in compliance with the License.
# You may obtain a copy of the License at
#
#      http://www.apache.org/licenses/LICENSE-2.0
#
# Unless required by applicable law or agreed to in writing, software
# distributed under the License is distributed on an "AS IS" BASIS,
# WITHOUT WARRANTIES OR CONDITIONS OF ANY KIND, either express or implied.
# See the License for the specific language governing permissions and
# limitations under the License.

# Source this before a project's build. Whichever compiler the build then calls, and whatever it does to
# CFLAGS, its code is compiled by $CC or $CXX with $CFLAGS or $CXXFLAGS as they are now.
# The build may add to WRAPPER_CFLAGS, list flags that it must not pass on in WRAPPER_DROP, and name source
# files that are to be taken as empty in WRAPPER_SKIP.

export WRAPPER_FOLDER="$WORK/compiler-wrapper" WRAPPER_PATH="$PATH"
export WRAPPER_CC="$CC" WRAPPER_CFLAGS="$CFLAGS" WRAPPER_CXX="$CXX" WRAPPER_CXXFLAGS="$CXXFLAGS"

mkdir -p "$WRAPPER_FOLDER"/{bin,calls}
install -m 755 "${BASH_SOURCE[0]%/*}/compiler.sh" "$WRAPPER_FOLDER/bin/cc"
if [[ -f ${BASH_SOURCE[0]%/*}/archive-objects.sh ]]; then
  install -m 755 "${BASH_SOURCE[0]%/*}/archive-objects.sh" "$WRAPPER_FOLDER/bin/archive-objects"
fi
for name in gcc clang c++ g++ clang++ "$HOSTTYPE"-linux-gnu-{gcc,g++}; do
  ln -sf cc "$WRAPPER_FOLDER/bin/$name"
done
ln -sf /bin/true "$WRAPPER_FOLDER/bin/strip"

export PATH="$WRAPPER_FOLDER/bin:$PATH" CC=cc CXX=c++ CFLAGS='' CXXFLAGS=''
export CCACHE_DISABLE=1 JOBS="${JOBS:-$(nproc)}"
# A build that sees this would link fuzz targets of its own, without the engine's flags.
export -n LIB_FUZZING_ENGINE
# Programs that the build runs on its way are instrumented too, and must not fail or litter for that.
export ASAN_OPTIONS=detect_leaks=0 LLVM_PROFILE_FILE=/dev/null
