lorimer_topic(probe)
