lorimer_topic(graph trial)
