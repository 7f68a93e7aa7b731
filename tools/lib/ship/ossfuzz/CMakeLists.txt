lorimer_topic(harness prepare project seeds trial)
