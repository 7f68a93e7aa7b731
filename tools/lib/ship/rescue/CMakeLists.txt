lorimer_topic(maker prompted report whole)
