lorimer_tool(pipeline)
