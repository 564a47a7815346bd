"""Advice on a position: how to attack, how to guard, and what cards may bring."""
