lorimer_topic(campaign prepare report seeds statistics triage)
