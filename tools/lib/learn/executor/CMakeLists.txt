lorimer_topic(program)

# Linked into each project's executor, not into a tool. It watches system calls and fixes chance as a trial does.
# The allocator calls back into it, which the compiler must not rule out.
file(GLOB runtime CONFIGURE_DEPENDS runtime/*.c)
add_library(lorimer-executor STATIC ${runtime} ${PROJECT_SOURCE_DIR}/tools/lib/prove/trial/runtime/guard.c
  ${PROJECT_SOURCE_DIR}/tools/lib/prove/trial/runtime/chance.c)
target_include_directories(lorimer-executor PRIVATE ${PROJECT_SOURCE_DIR}/tools/lib)
target_compile_definitions(lorimer-executor PRIVATE _GNU_SOURCE)
target_compile_options(lorimer-executor PRIVATE -O2 -g0 -fno-omit-frame-pointer -fno-builtin -Wall -Wextra -Werror)
set_target_properties(lorimer-executor PROPERTIES ARCHIVE_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/lib)
add_dependencies(executor lorimer-executor)
