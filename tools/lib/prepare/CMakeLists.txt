lorimer_topic(project)
