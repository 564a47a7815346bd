"""A whole turn as a list of orders, which hold whatever the dice do, and those orders in words."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from warroom.errors import InputError, LimitError
from warroom.game import words
from warroom.game.history import Event
from warroom.game.moves import Attack, EndTurn, Fortify, Occupy, Pass, Place, Trade
from warroom.game.view import View
from warroom.reading import quote

MOST_ORDERS = 500

Sequel = Literal["go on", "stop attacking", "play on"]
"""What follows an attack: the next order, only those that are no attack, or `marshal`'s play."""


@dataclass(frozen=True)
class MoveIn:
    """Move in so many `armies`, or else all but those to `leave`, or as near as the rules allow."""

    armies: int | None = None
    leave: int = 1

    def among(self, choices: range) -> int:
        wanted = choices[-1] + 1 - self.leave if self.armies is None else self.armies
        return max(choices[0], min(wanted, choices[-1]))


@dataclass(frozen=True)
class Conquer:
    """An attack, with what to do if the territory is taken and if it holds."""

    attack: Attack
    move_in: MoveIn = MoveIn()
    if_taken: Sequel = "go on"
    if_held: Sequel = "go on"


@dataclass(frozen=True)
class PlayOn:
    """Play the rest of the turn as `marshal` would, unless the attacks have been stopped."""


Order = Trade | Place | Pass | MoveIn | Conquer | Fortify | PlayOn
"""A `Trade` of no cards is one of the best set."""

TurnPlan = tuple[Order, ...]
"""The turn ends where its orders do."""

BEST_SET = Trade(())
AS_MARSHAL: TurnPlan = (PlayOn(),)


def attacks_in(plan: TurnPlan) -> list[Conquer]:
    return [order for order in plan if isinstance(order, Conquer)]


def _add_move_in(orders: list[Order], move_in: MoveIn) -> None:
    if orders and isinstance(last := orders[-1], Conquer):
        orders[-1] = replace(last, move_in=move_in)
    else:
        orders.append(move_in)


def read_plan(text: str, view: View) -> TurnPlan:
    """Moves in words, with a semicolon or a new line after each.

    An attack may end in `or stop`, to attack no more if it fails, and the last may be `play on`.
    """
    parts = [part for part in re.split(r"[;\n]", text) if part.strip()]
    if len(parts) > MOST_ORDERS:
        raise LimitError(f"A turn to try has a limit of {MOST_ORDERS} moves.")
    referents, orders = words.Referents(view.map, view.hand, (), 0), list[Order]()
    for number, part in enumerate(parts, 1):
        if (staying := words.armies_left_behind(part)) is not None:
            _add_move_in(orders, MoveIn(leave=staying))
            continue
        if part.lower().split() == ["play", "on"] and number == len(parts):
            if orders and isinstance(last := orders[-1], Conquer) and "move in" not in parts[-2]:
                orders[-1] = replace(last, if_taken="play on")
            return (*orders, PlayOn())
        part, stops = re.subn(r"(?i)(^\s*attack .*) or stop\s*$", r"\1", part)
        match move := words.read_words(part, referents):
            case Occupy(armies):
                _add_move_in(orders, MoveIn(armies))
            case Attack():
                orders.append(Conquer(move, if_held="stop attacking" if stops else "go on"))
            case Trade() | Place() | Pass() | Fortify():
                orders.append(move)
            case EndTurn() if number == len(parts):
                break
            case EndTurn():
                raise InputError("Nothing can follow the end of the turn.")
            case _:
                raise InputError(f"The move {quote(part.strip())} is no part of a turn.")
    return tuple(orders)


def in_words(plan: TurnPlan) -> str:
    """As `read_plan` takes it."""
    return "; ".join(_words(plan)) or "end turn"


def _words(plan: TurnPlan) -> Iterator[str]:
    for order in plan:
        match order:
            case Trade(cards):
                yield f"trade {', '.join(card.territory or card.kind for card in cards)}".strip()
            case Place(territory, armies):
                yield f"place {armies or 'all'} on {territory}"
            case Pass():
                yield "pass"
            case MoveIn():
                yield move_in_words(order)
            case Conquer(Attack(source, target, stop_at, dice, once), move_in):
                few = f" with {dice} dice" if dice else ""
                limit = " once" if once else f" until {stop_at}" if stop_at > 1 else ""
                stop = " or stop" if order.if_held == "stop attacking" else ""
                yield f"attack {target} from {source}{few}{limit}{stop}"
                if order.if_taken != "play on":
                    yield move_in_words(move_in)
            case Fortify(source, target, armies):
                yield f"fortify {target} from {source}" + (f" with {armies}" if armies else "")
            case PlayOn():
                yield "play on"


def move_in_words(move_in: MoveIn) -> str:
    if move_in.armies is not None:
        return f"move in {move_in.armies}"
    return "move in all" + (f" but {move_in.leave}" if move_in.leave > 1 else "")


def move_in_like(armies: int, choices: range) -> MoveIn:
    """A move-in that was made, as an order for other dice. The smaller part keeps its size."""
    staying = choices[-1] + 1 - armies
    return MoveIn(armies) if armies <= staying and staying > 1 else MoveIn(leave=staying)


def plan_of(events: Sequence[Event], views: Iterable[View], so_far: TurnPlan = ()) -> TurnPlan:
    """The orders `so_far`, and those that these events followed.

    `views` are the mover's, before each of the events.
    """
    orders = list(so_far)
    for event, view in zip(events, views, strict=True):
        last = orders[-1] if orders else None
        match move := event.move:
            case Occupy(armies):
                _add_move_in(orders, move_in_like(armies, view.choices))
            case Attack(source, target):
                pair = isinstance(last, Conquer) and (last.attack.source, last.attack.target)
                if pair == (source, target):  # the same battle goes on
                    orders.pop()
                orders.append(Conquer(move))
            case Place(territory, armies) if isinstance(last, Place):
                same = last.territory == territory
                orders[-1:] = (
                    [Place(territory, (last.armies or 0) + (armies or 0))] if same else [last, move]
                )
            case Trade() | Place() | Pass() | Fortify():
                orders.append(move)
    return tuple(orders)
