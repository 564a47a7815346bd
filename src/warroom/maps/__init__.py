"""The map type, the classic board, and the readers of map files."""
