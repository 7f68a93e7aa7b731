lorimer_topic(prompted refine rules)
