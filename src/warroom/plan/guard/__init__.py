"""The placement that best protects territories. `planner.guard` is the way in."""
