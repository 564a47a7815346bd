"""From a checked tree to Python source. No name from a script appears in that source."""
