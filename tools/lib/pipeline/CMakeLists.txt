lorimer_topic(coverage harness ossfuzz project)
