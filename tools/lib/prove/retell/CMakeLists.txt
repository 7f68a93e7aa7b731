lorimer_topic(program)
