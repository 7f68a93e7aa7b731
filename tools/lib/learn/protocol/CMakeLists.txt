lorimer_topic(contracts)
