add_library(lorimer-mutator MODULE afl.cpp)
target_link_libraries(lorimer-mutator PRIVATE mutation)
# afl-fuzz should load none of the libraries that only the server needs.
target_link_options(lorimer-mutator PRIVATE LINKER:--exclude-libs,ALL)
