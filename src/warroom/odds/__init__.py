"""Distributions, battles, campaigns, tables, policies and simulation."""
