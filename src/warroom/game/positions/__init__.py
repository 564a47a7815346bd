"""Reading positions from files, mappings and typed cards."""
