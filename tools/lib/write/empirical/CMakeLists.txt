lorimer_topic(stages)
