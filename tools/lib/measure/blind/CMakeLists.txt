lorimer_topic(facts field)
