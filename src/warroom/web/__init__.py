"""Plain functions from request to JSON, the server, and the pages."""
