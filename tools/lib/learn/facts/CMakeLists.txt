include(${PROJECT_SOURCE_DIR}/cmake/c-grammar.cmake)
include(${PROJECT_SOURCE_DIR}/cmake/libclang.cmake)
lorimer_topic(project c-grammar tree-sitter)
target_link_libraries(facts PRIVATE libclang)
