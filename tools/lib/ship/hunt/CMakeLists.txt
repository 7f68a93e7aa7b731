lorimer_topic(fuzzing report)
