lorimer_topic(flow prepare results)
