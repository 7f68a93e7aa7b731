lorimer_topic(prompted whole)
