"""The search for whole turns, over any evaluator."""
