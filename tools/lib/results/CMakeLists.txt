lorimer_topic(campaign statistics)
