lorimer_tool(prepare)
