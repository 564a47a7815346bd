"""The best attack and defence on a position."""
