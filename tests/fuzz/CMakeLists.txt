add_executable(fuzz-parsers EXCLUDE_FROM_ALL parsers.cpp)
target_link_libraries(fuzz-parsers PRIVATE mutation trial -fsanitize=fuzzer)
set_target_properties(fuzz-parsers PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/tests)
