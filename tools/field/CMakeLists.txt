lorimer_tool(field)
