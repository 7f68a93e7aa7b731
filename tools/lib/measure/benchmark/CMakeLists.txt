lorimer_topic(graph prepare results)
