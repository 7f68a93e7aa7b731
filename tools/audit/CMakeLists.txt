lorimer_tool(audit)
