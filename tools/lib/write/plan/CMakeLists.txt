lorimer_topic(flow program)
