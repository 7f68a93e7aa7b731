lorimer_topic(graph fuzzing pipeline)
