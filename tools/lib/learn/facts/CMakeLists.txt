include(${PROJECT_SOURCE_DIR}/cmake/c-grammar.cmake)
lorimer_topic(project c-grammar tree-sitter)
