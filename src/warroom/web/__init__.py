"""The routes, the server, the saved games and the pages."""
