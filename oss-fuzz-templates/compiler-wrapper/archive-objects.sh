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

# archive-objects [--application | --without-main] LINKED ARCHIVE
#
# Makes a static ARCHIVE of the code that the build linked into LINKED, a shared library or a program.
# --without-main leaves out the object that defines main().
# With --application, a harness can run the program many times in one process: it calls application_main,
# defines the application_ functions below, and restores the section application_state.
set -euo pipefail

intercepted=(exit _exit atexit error error_at_line err errx malloc calloc realloc reallocarray free strdup strndup
  getline getdelim fopen fclose iconv_open iconv_close)

mode=
if [[ $1 == --* ]]; then
  mode=$1
  shift
fi
linked=$(realpath "$1")
archive=$(realpath -m "$2")
objects=$(mktemp -d "$WRAPPER_FOLDER/objects.XXXXXX")
merged=$objects/$(basename "$archive" .a).o

# Sets `words` to the arguments of the call that made LINKED, and enters its folder.
find_link_call() {
  local call index
  while read -r call; do
    mapfile -d '' words <"$call"
    for index in "${!words[@]}"; do
      [[ ${words[index]} == -o ]] || continue
      cd "${words[0]}" 2>/dev/null || continue
      if [[ ${words[index + 1]} -ef $linked ]]; then
        words=("${words[@]:1:index-1}" "${words[@]:index+2}")
        return
      fi
    done
  done < <(printf '%s\n' "$WRAPPER_FOLDER"/calls/* | sort -r)
  echo "archive-objects: no compiler call of this build made $linked" >&2
  exit 1
}

# Sets `inputs` to the call's objects and the project's own archives. Sources in it are compiled again.
collect_inputs() {
  local word folder symbols sources=() options=() folders=() archives=()
  inputs=()
  for word in "${words[@]}"; do
    case $word in
      -L*) folders+=("${word#-L}") ;;
      -l*)
        [[ $word == -l:* ]] && word=${word#-l:} || word=lib${word#-l}.a
        for folder in "${folders[@]}"; do
          [[ $folder != /usr/* && $word == *.a && -f $folder/$word ]] && archives+=("$folder/$word")
        done
        ;;
      -Wl,--whole-archive | -Wl,--no-whole-archive) archives+=("${word#-Wl,}") ;;
      -*) options+=("$word") ;;
      *.o | *.lo) inputs+=("$word") ;;
      *.a) [[ $word == /usr/* ]] || archives+=("$word") ;;
      *.c | *.cc | *.cpp | *.cxx) sources+=("$word") ;;
      *) options+=("$word") ;;
    esac
  done
  for word in "${sources[@]}"; do
    inputs+=("$objects/${#inputs[@]}.o")
    # The recorded options already hold the wrapper's flags, of which it drops only the sanitizers.
    WRAPPER_CFLAGS=$(grep -oE -- '-f(no-)?sanitize=\S+' <<<"$WRAPPER_CFLAGS" | xargs || true) \
      cc "${options[@]}" -Qunused-arguments -c "$word" -o "${inputs[-1]}"
  done
  for word in "${!inputs[@]}"; do
    [[ $mode == --without-main ]] || break
    symbols=$("${NM:-nm}" "${inputs[word]}")
    [[ $symbols$'\n' == *$' T main\n'* ]] && unset 'inputs[word]'
  done
  inputs+=(--start-group "${archives[@]}" --end-group)
}

rename_for_harness() {
  local name needed sections renames=(--redefine-sym main=application_main)
  # A failure in a loop's list would go unseen.
  needed=$(nm -u -P "$merged" | cut -d ' ' -f 1)
  sections=$(objdump -h "$merged" | awk '$2 ~ /^\.(data|bss)/ && $2 !~ /^\.data\.rel\.ro/ {print $2}' | sort -u)
  # Only what the program takes from outside: it may have an error() of its own.
  for name in $needed; do
    [[ " ${intercepted[*]} " == *" $name "* ]] && renames+=(--redefine-sym "$name=application_$name")
  done
  for name in $sections; do
    renames+=(--rename-section "$name=application_state,alloc,load,data,contents")
  done
  objcopy "${renames[@]}" "$merged"
  objcopy --redefine-sym fopen64=application_fopen --redefine-sym __getdelim=application_getdelim "$merged"
}

# Under -flto the objects are bitcode, which only the compiler's own link turns into machine code.
merge_inputs() {
  local word flags options=()
  read -ra flags <<<"$WRAPPER_CFLAGS"
  if [[ " ${flags[*]}" != *' -flto'* ]]; then
    ld -r -d -o "$merged" "${inputs[@]}"
    return
  fi
  for word in "${flags[@]}"; do
    if [[ $word == -flto* || $word == -fuse-ld=* || $word == -O* ]]; then options+=("$word"); fi
  done
  for word in -d "${inputs[@]}"; do options+=(-Xlinker "$word"); done
  PATH=$WRAPPER_PATH "$WRAPPER_CC" -r -nostdlib -o "$merged" "${options[@]}"
}

find_link_call
collect_inputs
merge_inputs
if [[ $mode == --application ]]; then rename_for_harness; fi
rm -f "$archive"
ar rcs "$archive" "$merged"
