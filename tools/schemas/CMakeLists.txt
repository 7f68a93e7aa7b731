lorimer_tool(benchmark field handover report stages)
