lorimer_tool(traces)
