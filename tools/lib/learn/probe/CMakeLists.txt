lorimer_topic(executor protocol)
