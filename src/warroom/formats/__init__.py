"""Positions as people bring them: sheets, files, mappings and typed changes."""
