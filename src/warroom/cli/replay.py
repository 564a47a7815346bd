from json import dumps
from typing import Annotated

from warroom.cli import options
from warroom.cli.output import show, write
from warroom.cli.parser import Argument, Option
from warroom.reading import blaming
from warroom.show.words import printable


def command(
    file: Annotated[str, Argument(help="A saved game, as from `warroom game --save`.")],
    turn: Annotated[
        str | None, Option(metavar="N", help="Show the game as it stood at the start of turn N.")
    ] = None,
    player: Annotated[
        str | None, Option(metavar="P", help="Show only what this player could see.")
    ] = None,
    log: Annotated[bool, Option(help="Also tell what happened in each turn.")] = False,
    json: options.Json = False,
) -> None:
    """Check every move of a saved game, and show how it stands and each player's luck.

    A game from a room has a seal, which is checked against its seed.
    """
    from warroom.game.game import Game
    from warroom.game.seal import checked_seal
    from warroom.game.story import told
    from warroom.judge.luck import luck_in

    game = Game.load(file)
    seal = checked_seal(game)
    if seal and not json:
        write(f"The seal fits the seed. Compare it with the one shown at the start:\n{seal}\n")
    is_fogged = game.rules.game.has_fog and not game.over
    if turn is not None:
        game = game.at(turn=turn)
    if is_fogged or player is not None:  # luck is left out, as it tells of battles in the fog
        with blaming(argument="player"):
            view = game.public_view() if player is None else game.view(player)
        if log and not json:
            write(printable("\n".join(told(game, view.history))) + "\n")
        show(game if player is None else view.position(), json)
        return
    luck = luck_in(game)
    if json:
        sealed = {"seal": seal} if seal else {}
        print(dumps(game.to_dict() | luck.to_dict() | sealed, allow_nan=False))
        return
    if log:
        write(printable("\n".join(told(game))) + "\n")
    show(game)
    write("")
    show(luck)
