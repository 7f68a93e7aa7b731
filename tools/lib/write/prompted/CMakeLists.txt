lorimer_topic(rules model)
