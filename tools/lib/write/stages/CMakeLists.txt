lorimer_topic(plan trial)
