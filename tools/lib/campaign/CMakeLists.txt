lorimer_topic(coverage fuzzing ossfuzz project slurm)
