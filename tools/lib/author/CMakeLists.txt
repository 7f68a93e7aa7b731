lorimer_topic(prompted rules)
