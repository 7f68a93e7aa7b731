lorimer_tool(author)
