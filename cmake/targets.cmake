# Each folder under tools/ names what it depends on, and takes its target's name from the folder.

function(lorimer_choose_flags target)
  file(RELATIVE_PATH folder ${PROJECT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR})
  # The target whose precompiled headers were built with the same optimisation.
  set(model base)
  # The mains and the ship wing mostly wait for other programs, and build twice as fast unoptimised. Nothing that
  # the authors link may join them: the linker would take its slow copies of the templates for all.
  if(NOT folder MATCHES "^tools/lib/" OR folder MATCHES "^tools/lib/ship/")
    set(model ossfuzz)
    target_compile_options(${target} PRIVATE -O0)
  endif()

  # With ccache, precompiled headers would only keep checkouts from sharing their objects.
  if(CMAKE_CXX_COMPILER_LAUNCHER OR LORIMER_SANITIZE)
    return()
  elseif(target STREQUAL model)
    target_precompile_headers(${target} PRIVATE ${PROJECT_SOURCE_DIR}/cmake/precompiled.h)
  else()
    target_precompile_headers(${target} REUSE_FROM ${model})
  endif()
  # Libraries and executables must be compiled alike to share them.
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE OFF)
  target_compile_options(${target} PRIVATE -fPIC)
endfunction()

# A library of tools/lib/<wing>/<topic>/, with the unit tests in tests/unit/<wing>/<topic>/.
function(lorimer_topic)
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME topic)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_library(${topic} STATIC ${sources})
  target_include_directories(${topic} PUBLIC ${PROJECT_SOURCE_DIR}/tools/lib)
  target_link_libraries(${topic} PUBLIC ${ARGN})
  # As one translation unit, a topic compiles each template once, and in a third of the time.
  set_target_properties(${topic} PROPERTIES UNITY_BUILD ${LORIMER_UNITY} UNITY_BUILD_BATCH_SIZE 0)
  lorimer_choose_flags(${topic})

  file(RELATIVE_PATH place ${PROJECT_SOURCE_DIR}/tools/lib ${CMAKE_CURRENT_SOURCE_DIR})
  file(GLOB tests CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/tests/unit/${place}/*.cpp)
  if(tests)
    add_executable(${topic}_test EXCLUDE_FROM_ALL ${tests})
    target_compile_options(${topic}_test PRIVATE -O0)
    target_include_directories(${topic}_test PRIVATE ${PROJECT_SOURCE_DIR}/tests/unit)
    target_link_libraries(${topic}_test PRIVATE ${topic} GTest::gmock_main rapidcheck)
    set_target_properties(${topic}_test PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/tests)
    gtest_discover_tests(${topic}_test DISCOVERY_MODE PRE_TEST PROPERTIES ENVIRONMENT RC_PARAMS=seed=1)
    add_dependencies(unit-tests ${topic}_test)
  endif()
endfunction()

# An executable of tools/<name>/.
function(lorimer_tool)
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME name)
  add_executable(${name}-tool main.cpp)
  set_target_properties(${name}-tool PROPERTIES OUTPUT_NAME ${name})
  target_link_libraries(${name}-tool PRIVATE ${ARGN})
  lorimer_choose_flags(${name}-tool)
endfunction()

include(GoogleTest)
add_custom_target(unit-tests)
