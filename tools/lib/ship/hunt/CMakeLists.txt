lorimer_topic(audit fuzzing maker report)
