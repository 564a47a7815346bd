"""The static site: the same pages and the same Python, with no server."""
