lorimer_tool(facts)
