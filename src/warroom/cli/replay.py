from json import dumps
from typing import TYPE_CHECKING, Annotated

from warroom.cli import options
from warroom.cli.output import show, write, write_csv
from warroom.cli.parser import Argument, Option
from warroom.errors import InputError
from warroom.reading import blaming
from warroom.show.words import printable

if TYPE_CHECKING:
    from warroom.game.game import Game
    from warroom.game.view import View


def _write_turns(game: "Game", is_fogged: bool, log: bool, player: str | None) -> None:
    from warroom.game.by_turn import COLUMNS
    from warroom.show.sheet import as_csv

    if log or player is not None:
        raise InputError("--csv has a row for every player, and goes without --log and --player.")
    if is_fogged:
        raise InputError("--csv would show what the fog hides, so it waits until the game is over.")
    write_csv(as_csv([COLUMNS, *(row.values() for row in game.by_turn())]), game.caveats)


def _draw(game: "Game", file: str, turn: str | None, player: str | None, is_fogged: bool) -> None:
    """The board as it stands, or else as a turn began, with the moves of that turn."""

    def seen(then: "Game") -> "Game | View":
        if player is None:
            return then.public_view() if is_fogged else then
        with blaming(argument="player"):
            return then.view(player)

    start = game if turn is None else game.at(turn=turn)
    events = []
    if turn is not None:
        end = game.at(turn=start.turns + 1) if start.turns < game.turns else game
        events = [event for event in seen(end).history if event.turn == start.turns]
    seen(start).position().plot(file, moves=events)


def command(
    file: Annotated[str, Argument(help="A saved game, as from `warroom game --save`.")],
    turn: Annotated[
        str | None, Option(metavar="N", help="Show the game as it stood at the start of turn N.")
    ] = None,
    player: Annotated[
        str | None, Option(metavar="P", help="Show only what this player could see.")
    ] = None,
    log: Annotated[bool, Option(help="Also tell what happened in each turn.")] = False,
    csv: Annotated[
        bool, Option(help="Print each player's land, armies, income and cards after each turn.")
    ] = False,
    plot: options.Plot = None,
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
    if seal and not (json or csv):
        write(f"The seal fits the seed. Compare it with the one shown at the start:\n{seal}\n")
    is_fogged = game.rules.game.has_fog and not game.over
    if plot is not None:
        _draw(game, plot, turn, player, is_fogged)
    if turn is not None:
        game = game.at(turn=turn)
    if csv:
        _write_turns(game, is_fogged, log, player)
        return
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
