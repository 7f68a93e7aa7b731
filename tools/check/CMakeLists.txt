lorimer_tool(handover)
