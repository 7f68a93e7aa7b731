lorimer_topic(model stages)
