lorimer_topic(ossfuzz)
