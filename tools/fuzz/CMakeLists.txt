lorimer_tool(hunt mutation)
