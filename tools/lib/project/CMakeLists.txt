lorimer_topic(base)
