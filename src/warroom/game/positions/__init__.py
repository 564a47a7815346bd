"""The parts of `Position`: its fields, their checks, and its stored and printed forms."""
