lorimer_tool(probe seeds)
