lorimer_topic(flow coverage harness model ossfuzz project triage)
