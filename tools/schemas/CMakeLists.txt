lorimer_tool(rescue audit benchmark blind field handover hunt report stages)
