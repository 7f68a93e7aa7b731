lorimer_topic(prompted)
