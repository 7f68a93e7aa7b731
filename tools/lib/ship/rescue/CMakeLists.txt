lorimer_topic(maker probe prompted report triage whole)
