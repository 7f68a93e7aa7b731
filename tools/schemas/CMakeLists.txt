lorimer_tool(audit benchmark blind field handover hunt report stages)
