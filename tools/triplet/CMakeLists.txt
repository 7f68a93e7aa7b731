lorimer_tool(graph)
