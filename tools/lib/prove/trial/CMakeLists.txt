lorimer_topic(coverage harness program seeds)

# The probe is linked into each harness under trial, not into a tool. Without debug information, its
# frames are told from the project's.
add_library(lorimer-probe STATIC runtime/calls.c runtime/chance.c runtime/guard.c runtime/holdings.c runtime/leaks.c
  runtime/main.c runtime/meter.c)
target_include_directories(lorimer-probe PRIVATE ${PROJECT_SOURCE_DIR}/tools/lib)
target_compile_definitions(lorimer-probe PRIVATE _GNU_SOURCE)
target_compile_options(lorimer-probe PRIVATE -O2 -g0 -fno-omit-frame-pointer -Wall -Wextra -Werror)
set_target_properties(lorimer-probe PROPERTIES ARCHIVE_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/lib)
add_dependencies(trial lorimer-probe)
