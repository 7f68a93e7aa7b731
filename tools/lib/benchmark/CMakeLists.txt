lorimer_topic(prepare results)
