lorimer_tool(mutation)
