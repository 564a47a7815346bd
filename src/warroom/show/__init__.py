"""Drawing results: as text, HTML, CSV and plots. Nothing here knows the game."""
