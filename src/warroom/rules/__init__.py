"""Frozen rule values, modifiers, presets and rule files."""
