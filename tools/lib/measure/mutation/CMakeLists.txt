lorimer_topic(harness maker model)
target_link_libraries(mutation_test PRIVATE scripted_model)
