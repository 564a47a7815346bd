"""Whole turns, searched for with any `Evaluator`, in a state from `pilot.sampled_state`."""
