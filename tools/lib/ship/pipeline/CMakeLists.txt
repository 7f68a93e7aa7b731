lorimer_topic(graph coverage harness model ossfuzz project triage whole)
