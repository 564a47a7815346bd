from typing import Annotated

from warroom.cli import options
from warroom.cli.output import show, write
from warroom.cli.parser import Argument, Option
from warroom.show.words import printable


def command(
    file: Annotated[str, Argument(help="A saved game, as from `warroom game --save`.")],
    log: Annotated[bool, Option(help="Also tell what happened in each turn.")] = False,
    json: options.Json = False,
) -> None:
    """Check every move of a saved game, and show how it stands."""
    from warroom.game.game import Game
    from warroom.game.story import told

    game = Game.load(file)
    if log and not json:
        write(printable("\n".join(told(game))) + "\n")
    show(game, json)
