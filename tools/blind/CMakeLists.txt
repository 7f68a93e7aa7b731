lorimer_tool(blind)
