"""Bots in any language, which play through lines of JSON."""
