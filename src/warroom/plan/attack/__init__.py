"""The best way to reach a goal in one turn. `planner.plan_attack` is the way in."""
