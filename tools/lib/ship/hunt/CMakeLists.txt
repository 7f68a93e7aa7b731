lorimer_topic(audit fuzzing report)
