lorimer_tool(trial)
