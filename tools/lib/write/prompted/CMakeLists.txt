lorimer_topic(empirical model)
