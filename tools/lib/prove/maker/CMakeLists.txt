lorimer_topic(base)

# Linked with each maker, not into a tool.
add_library(lorimer-maker STATIC runtime/driver.c)
target_include_directories(lorimer-maker PRIVATE ${PROJECT_SOURCE_DIR}/tools/lib)
target_compile_definitions(lorimer-maker PRIVATE _GNU_SOURCE)
target_compile_options(lorimer-maker PRIVATE -Wall -Wextra -Werror)
set_target_properties(lorimer-maker PROPERTIES ARCHIVE_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/lib)
add_dependencies(maker lorimer-maker)
