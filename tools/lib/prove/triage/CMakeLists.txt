lorimer_topic(facts prepare traces trial)
