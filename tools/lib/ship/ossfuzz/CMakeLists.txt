lorimer_topic(harness prepare program project seeds trial)
