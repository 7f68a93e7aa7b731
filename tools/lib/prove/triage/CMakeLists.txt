lorimer_topic(facts trial)
