lorimer_topic(harness prepare)
