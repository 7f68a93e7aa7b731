find_package(PkgConfig REQUIRED)
pkg_check_modules(httplib REQUIRED IMPORTED_TARGET cpp-httplib)

add_library(scripted_model STATIC server.cpp)
target_compile_options(scripted_model PRIVATE -O0)
target_include_directories(scripted_model PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(scripted_model PUBLIC model PRIVATE PkgConfig::httplib)

add_executable(scripted-model main.cpp)
target_link_libraries(scripted-model PRIVATE scripted_model)
set_target_properties(scripted-model PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/tests)
add_dependencies(unit-tests scripted-model)
