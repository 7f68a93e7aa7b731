lorimer_topic(facts prepare retell traces trial)
