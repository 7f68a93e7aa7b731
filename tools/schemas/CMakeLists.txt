lorimer_tool(benchmark blind field handover report stages)
