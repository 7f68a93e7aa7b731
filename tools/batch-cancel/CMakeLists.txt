lorimer_tool(campaign)
