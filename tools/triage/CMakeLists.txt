lorimer_tool(triage)
