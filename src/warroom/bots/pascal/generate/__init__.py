"""Turning a parsed script into code for the machine."""
