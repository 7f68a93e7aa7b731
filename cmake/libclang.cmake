# The compiler's own libclang as the target `libclang`.
execute_process(COMMAND ${CMAKE_C_COMPILER} -print-resource-dir OUTPUT_VARIABLE resources
                OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
cmake_path(SET llvm NORMALIZE ${resources}/../../..)
find_path(LIBCLANG_INCLUDE clang-c/Index.h HINTS ${llvm}/include REQUIRED)
find_library(LIBCLANG_LIBRARY clang HINTS ${llvm}/lib REQUIRED)
add_library(libclang INTERFACE)
target_include_directories(libclang SYSTEM INTERFACE ${LIBCLANG_INCLUDE})
target_link_libraries(libclang INTERFACE ${LIBCLANG_LIBRARY})
