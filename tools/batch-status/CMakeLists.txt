lorimer_tool(results)
