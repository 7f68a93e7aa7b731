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

# Stands in for every C and C++ compiler: see activate.sh.

compiler=$WRAPPER_CC
read -ra flags <<<"$WRAPPER_CFLAGS"
if [[ $0 == *++ ]]; then
  compiler=$WRAPPER_CXX
  read -ra flags <<<"$WRAPPER_CXXFLAGS"
fi
PATH=$WRAPPER_PATH

# A configure probe is not instrumented: a sanitizer's run time defines functions that the C library lacks.
is_probe=true
for argument; do
  case $argument in
    *conftest* | *CompilerId* | *CMakeTmp* | *CMakeScratch* | *cmTC_* | *meson-private*)
      is_probe=true
      break
      ;;
    -*) ;;
    *.c | *.cc | *.cpp | *.cxx | *.o | *.lo | *.a) is_probe=false ;;
  esac
done
if $is_probe; then
  for flag in "${flags[@]}"; do
    [[ $flag == -Wno-* || $flag == -stdlib=* ]] && set -- "$@" "$flag"
  done
  exec "$compiler" "$@"
fi

# Dropped: what turns this compiler's warnings into errors, undoes the instrumentation or cannot go with it.
arguments=()
for argument; do
  case $argument in
    -Werror* | -pedantic-errors | -Wl,--fatal-warnings) ;;
    -s | -Wl,-s | -flto* | -ffat-lto-objects | -march=native | -mtune=native | -fsanitize=* | -fno-sanitize=*) ;;
    -static | -Wl,--no-undefined | -Wl,-z,defs | --coverage | -fprofile-arcs | -ftest-coverage | -pg) ;;
    -D_FORTIFY_SOURCE=* | -f*-prefix-map=*) ;;
    *)
      if [[ $argument == *[!/] && " ${WRAPPER_SKIP:-} " == *" ${argument##*/} "* ]]; then
        arguments+=(-x c /dev/null -x none)
      elif [[ " ${WRAPPER_DROP:-} " != *" $argument "* ]]; then
        arguments+=("$argument")
      fi
      ;;
  esac
done
arguments+=("${flags[@]}")

call=${EPOCHREALTIME//[!0-9]/}-$$
printf '%s\0' "$PWD" "${arguments[@]}" >"$WRAPPER_FOLDER/calls/$call"
# On request each object names the call that made it, wherever the build moves it later.
[[ -n ${WRAPPER_MARK:-} ]] && arguments+=(-frecord-command-line "-frandom-seed=$WRAPPER_MARK$call")
exec "$compiler" "${arguments[@]}"
