lorimer_tool(hunt)
