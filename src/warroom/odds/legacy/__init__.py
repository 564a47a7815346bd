"""Risk Legacy's battles, in which uses of a fortification and missiles run out.

A state has a layer beside its armies: the uses left, and the missiles left to each side.
"""
