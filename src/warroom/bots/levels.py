"""The opponents' levels, weakest first. `benchmarks/levels.py` measures each step."""

from typing import NamedTuple


class Level(NamedTuple):
    name: str
    bot: str
    """As `load_bot` takes it. This is what a saved game holds."""
    summary: str


LEVELS = (
    Level("Beginner", "cadet", "Spreads its armies thin, and takes only easy land."),
    Level("Easy", "cadet(skill=0.25)", "Plans one turn in four, and plays the rest simply."),
    Level("Medium", "cadet(skill=0.5)", "Plans every other turn, and plays the rest simply."),
    Level("Hard", "cadet(skill=0.75)", "Plans three turns in four, and plays the rest simply."),
    Level("Expert", "marshal", "This is marshal, which plans every turn."),
    Level("Champion", "field-marshal", "This is field-marshal, which takes time to look ahead."),
)
USUAL_LEVEL = "Medium"


def level_of(bot: str | None) -> str | None:
    """The name of the level that the bot plays, if there is one."""
    return next((level.name for level in LEVELS if level.bot == bot), None)
