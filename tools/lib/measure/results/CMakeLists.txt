lorimer_topic(campaign statistics triage)
