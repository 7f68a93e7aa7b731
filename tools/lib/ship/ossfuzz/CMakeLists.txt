lorimer_topic(harness project)
