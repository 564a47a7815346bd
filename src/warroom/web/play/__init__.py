"""The server's side of the game page. Its routes are the page's own, and no public API."""
