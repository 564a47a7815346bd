"""The columns of an order. `_orders.Orders` says what they mean."""

SOURCE, TARGET, KEEP, LAST_DICE, STOP_AT, SOFTEN, WIDTH = range(7)
SHARES = 32
ALL_DICE = 3
"""As LAST_DICE in a script, however many the rules allow."""
OUT = -1
"""In place of a cell, none."""
