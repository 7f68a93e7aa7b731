lorimer_topic(program traces)
