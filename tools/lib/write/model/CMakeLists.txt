find_package(CURL REQUIRED)

lorimer_topic(base CURL::libcurl)
add_subdirectory(${PROJECT_SOURCE_DIR}/tests/scripted-model scripted-model EXCLUDE_FROM_ALL)
target_link_libraries(model_test PRIVATE scripted_model)
