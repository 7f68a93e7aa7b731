lorimer_topic(facts)
