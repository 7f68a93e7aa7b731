lorimer_topic(coverage harness model ossfuzz project triage)
