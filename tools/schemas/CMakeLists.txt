lorimer_tool(benchmark handover report stages)
