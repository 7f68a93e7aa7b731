lorimer_topic(graph pipeline prepare traces triage)
target_compile_definitions(report PRIVATE LORIMER_VERSION="${PROJECT_VERSION}")
