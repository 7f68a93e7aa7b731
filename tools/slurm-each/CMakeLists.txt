lorimer_tool(slurm)
