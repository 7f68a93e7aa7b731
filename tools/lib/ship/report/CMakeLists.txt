lorimer_topic(graph pipeline prepare traces triage)
set_source_files_properties(summary.cpp PROPERTIES COMPILE_DEFINITIONS LORIMER_VERSION="${PROJECT_VERSION}")
