lorimer_tool(benchmark)
