lorimer_topic(coverage fuzzing mutation ossfuzz project slurm trial)
