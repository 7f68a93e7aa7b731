lorimer_tool(seeds)
