lorimer_tool(report)
