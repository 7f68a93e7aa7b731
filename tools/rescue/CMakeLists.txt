lorimer_tool(rescue)
