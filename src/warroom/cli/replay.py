from json import dumps
from typing import Annotated

from warroom.cli import options
from warroom.cli.output import show, write
from warroom.cli.parser import Argument, Option
from warroom.show.words import printable


def command(
    file: Annotated[str, Argument(help="A saved game, as from `warroom game --save`.")],
    turn: Annotated[
        str | None, Option(metavar="N", help="Show the game as it stood at the start of turn N.")
    ] = None,
    log: Annotated[bool, Option(help="Also tell what happened in each turn.")] = False,
    json: options.Json = False,
) -> None:
    """Check every move of a saved game, and show how it stands and each player's luck."""
    from warroom.game.game import Game
    from warroom.game.story import told
    from warroom.judge.luck import luck_in

    game = Game.load(file)
    if turn is not None:
        game = game.at(turn=turn)
    luck = luck_in(game)
    if json:
        print(dumps(game.to_dict() | luck.to_dict(), allow_nan=False))
        return
    if log:
        write(printable("\n".join(told(game))) + "\n")
    show(game)
    write("")
    show(luck)
