lorimer_topic(trial)
