lorimer_topic(flow fuzzing pipeline)
