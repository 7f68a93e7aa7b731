
# The inputs of bugs that fuzzing found.
if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND NOT CMAKE_CROSSCOMPILING AND CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
  enable_testing()
  add_test(NAME fuzz-replay COMMAND bash {{folder}}/replay.sh WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
  set_tests_properties(fuzz-replay PROPERTIES ENVIRONMENT "CC=${CMAKE_C_COMPILER}")
endif()
