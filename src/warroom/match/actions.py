"""What a person at a real table did with one tap, which may have taken several moves.

A game's notes hold them as `actions`. A move that is in none is an action by itself.
"""

from typing import NamedTuple

from warroom.game.game import Game
from warroom.game.positions.checks import MOST_ARMIES


class Deed(NamedTuple):
    """A fact about a rival's turn that was given, and so is no guess."""

    did: str
    """It is `took`, `failed`, `count` or `trade`."""
    territory: int = 0
    armies: int = 0
    """The count on the territory, or what the set brought."""


class Action(NamedTuple):
    """The moves from the place `start` in the history, up to `end`."""

    start: int
    end: int
    deeds: tuple[Deed, ...] = ()


def _read(noted: object, game: Game) -> Action | None:
    """Notes come from files, so one that does not fit the game is passed over."""
    match noted:
        case [int(start), int(end), [*deeds]] if 0 <= start < end <= len(game.history):
            found = [_read_deed(deed, len(game.map.territories)) for deed in deeds]
            return Action(start, end, tuple(filter(None, found)))
    return None


def _read_deed(noted: object, territories: int) -> Deed | None:
    match noted:
        case [str(did), int(t), int(armies)] if 0 <= t < territories:
            return Deed(did, t, armies) if (did == "count") <= armies <= MOST_ARMIES else None
    return None


def noted_actions(game: Game) -> dict[int, Action]:
    """By the place where each ends."""
    noted = game.notes.get("actions")
    found = [_read(each, game) for each in noted] if isinstance(noted, list) else []
    return {action.end: action for action in found if action}


def last_action(game: Game) -> Action:
    end = len(game.history)
    return noted_actions(game).get(end, Action(max(end - 1, 0), end))


def forget_since(game: Game, place: int) -> None:
    game.notes["actions"] = [each for each in noted_actions(game).values() if each.end <= place]


def note(game: Game, action: Action) -> None:
    """It takes the place of any that it covers."""
    forget_since(game, action.start)
    game.notes["actions"].append(action)
