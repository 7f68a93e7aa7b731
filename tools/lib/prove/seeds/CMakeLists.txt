lorimer_topic(harness prepare traces)
