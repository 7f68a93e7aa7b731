lorimer_topic(facts prepare)

# The recorder is linked into each client, not into a tool. Generated wrappers include slots.h.
file(GLOB recorder CONFIGURE_DEPENDS runtime/*.c)
add_library(lorimer-recorder STATIC ${recorder} ${PROJECT_SOURCE_DIR}/tools/lib/prove/trial/runtime/chance.c)
target_include_directories(lorimer-recorder PRIVATE ${PROJECT_SOURCE_DIR}/tools/lib)
target_compile_definitions(lorimer-recorder PRIVATE _GNU_SOURCE)
target_compile_options(lorimer-recorder PRIVATE -O2 -g0 -fno-omit-frame-pointer -fno-strict-aliasing
                                                -ftls-model=initial-exec -Wall -Wextra -Werror)
set_target_properties(lorimer-recorder PROPERTIES ARCHIVE_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/lib)
configure_file(runtime/slots.h ${CMAKE_BINARY_DIR}/lib/lorimer-slots.h COPYONLY)
add_dependencies(traces lorimer-recorder)
