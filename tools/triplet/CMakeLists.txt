lorimer_tool(flow)
