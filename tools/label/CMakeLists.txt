lorimer_tool(prompted)
