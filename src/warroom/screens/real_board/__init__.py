"""What the real board is told. Its page keeps the position, and sends it with each question."""
