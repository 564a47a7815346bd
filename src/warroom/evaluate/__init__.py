"""What a position is worth: the `Evaluator` that searches ask, and the network that is one."""
