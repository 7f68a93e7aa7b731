lorimer_topic(flow)
