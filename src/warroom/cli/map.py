"""Check, draw, balance or generate a map."""

ACTIONS = {
    "check": "FILE",
    "balance": "MAP",
    "generate": "--out FILE",
    "draw": "MAP --out FILE",
}
"""What each action needs. The module `map_NAME` carries it out."""
