lorimer_topic(report stages)
