"""What the questions of `plan_attack` and `guard` have in common."""

from collections.abc import Iterable, Sequence

from warroom.errors import InputError
from warroom.game.pieces import Continent, Territory
from warroom.game.position import Position
from warroom.game.view import View
from warroom.plan.fills import own_seat
from warroom.reading import blaming, quote
from warroom.show.words import listed

MOST_EFFORT = 600

Region = str | Territory | Continent


def asker(source: object, position: Position, player: int | str | None) -> int:
    """The seat that the advice is for: by default a view's own, or else whoever is to move."""
    if player is None:
        own = own_seat(source, position)
        player = position.to_move if own is None and not isinstance(source, View) else own
    if player is None and position.players:
        names = listed(position.labels, "or")
        raise InputError(f"Say which player this is for: {names}.", argument="player")
    with blaming(argument="player"):
        return position.find_player(0 if player is None else player)


def check_no_missiles(position: Position) -> None:
    rules, land = position.rules, range(len(position.owners))
    for stack, ground in {(position.stack(t), position.defence(t)) for t in land}:
        sides = rules.dice("attacker", stack), rules.dice("defender", ground)
        if any(dice.missiles for dice in sides):
            raise InputError(
                "A plan is not worked out with missiles. Drop them, or ask for the odds of one "
                "campaign.",
                argument="position",
            )


def regions(
    position: Position, given: Region | Iterable[Region], argument: str, verb: str = ""
) -> list[tuple[str, Sequence[int]]]:
    """The proper name and the territories of each territory or continent that is `given`."""
    board, found = position.map, list[tuple[str, Sequence[int]]]()
    with blaming(argument=argument):
        if not isinstance(given, Iterable | Territory):
            raise InputError(
                f"What to {verb or argument} must be names of territories, not {quote(given)}."
            )
        for region in [given] if isinstance(given, Region) else given:
            if isinstance(region, Territory | Continent):
                region = f"{type(region).__name__}:{region.name}"
            numbers = board.region(region)
            whole = [c.name for c in board.continents if c.territories == numbers]
            found.append((whole[0] if len(numbers) > 1 else board.territories[numbers[0]], numbers))
    return found


def some(names: Sequence[str], last: str = "and") -> str:
    """The names as a list in words, cut short after a few."""
    return listed(names if len(names) <= 5 else [*names[:4], f"{len(names) - 4} more"], last)
