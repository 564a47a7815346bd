"""Where reinforcements best protect some territories."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, NamedTuple

from warroom.errors import InputError
from warroom.game.pieces import Territory
from warroom.game.position import Position
from warroom.game.positions.loading import PositionLike, load_position
from warroom.game.view import View
from warroom.maps.loading import MapLike
from warroom.plan.attack.planner import MOST_EFFORT, Region, _named, _some
from warroom.plan.attack.problem import MOST_ARMIES, UnreachableError, problem_of
from warroom.plan.attack.result import Plan
from warroom.plan.guard.judging import PlacementJudge
from warroom.plan.guard.placing import Placer
from warroom.reading import Count, quote, read_amount, read_count
from warroom.rules.loading import RulesLike
from warroom.show.report import Grid, Report, Result
from warroom.show.sheet import as_csv
from warroom.show.words import armies, listed, percent

_SURE_OF_A_SET = 5


class Rival(NamedTuple):
    """A player who can reach a kept territory."""

    player: str
    seat: int
    reinforcements: int
    plan: Plan
    """Their best against the placement. Those of clearly weaker rivals get less effort."""


@dataclass(frozen=True, repr=False, eq=False)
class Guard(Result):
    """A placement of reinforcements, and how well it protects. Get one from `guard`."""

    placement: dict[str, int]
    """The armies for each territory that gets any."""
    keep: tuple[str, ...]
    """The territories protected."""
    rivals: tuple[Rival, ...]
    """The strongest first. Empty if nobody can reach a kept territory."""
    optimal: bool
    """Whether it is proven that no placement does better, and no rival's play either."""
    assumed: str
    _position: Position
    _goal: str

    @property
    def hold(self) -> float:
        """The chance that no kept territory falls to the strongest rival's plan.

        Exact, unless `low` is set.
        """
        return 1 - self.rivals[0].plan.win if self.rivals else 1.0

    @property
    def low(self) -> float | None:
        """The lower end of the 95% interval of `hold`, if that was sampled."""
        win = self.rivals[0].plan.high if self.rivals else None
        return None if win is None else 1 - win

    @property
    def high(self) -> float | None:
        """The upper end of that interval."""
        win = self.rivals[0].plan.low if self.rivals else None
        return None if win is None else 1 - win

    def to_dict(self) -> dict[str, Any]:
        return {
            "hold": self.hold,
            "placement": dict(self.placement),
            "optimal": self.optimal,
            "low": self.low,
            "high": self.high,
            "keep": list(self.keep),
            "rivals": [
                {"player": player, "seat": seat, "reinforcements": reinforcements}
                | {"win": plan.win, "low": plan.low, "high": plan.high, "placement": plan.placement}
                | {"steps": [step._asdict() for step in plan.steps]}
                for player, seat, reinforcements, plan in self.rivals
            ],
            "assumed": self.assumed,
        }

    def _rows(self) -> list[tuple[str, int, int]]:
        there, find = self._position.armies, self._position.map.find
        return [(name, n, there[find(name)] + n) for name, n in self.placement.items()]

    def to_csv(self) -> str:
        """A row for each territory that gets armies, with the number that it then has."""
        return as_csv([("territory", "place", "armies"), *self._rows()])

    def _verdict(self) -> str:
        if not self.rivals:
            return "No rival can reach that far in one turn, so the armies may go anywhere."
        if self.optimal:
            return "No placement does better."
        player, _, _, plan = self.rivals[0]
        if self.low is None or self.high is None:
            how = "The chance is exact for this placement against that plan."
        else:
            how = (
                f"The chance is sampled (95% interval {percent(self.low)} to {percent(self.high)})."
            )
        theirs = "" if plan.optimal else f", and so may a better plan for {player}"
        return f"{how} A better placement may exist{theirs}."

    def _report(self) -> Report:
        blocks: list[str | Grid] = []
        if self.placement:
            rows = [(name, f"{n:,}", f"{total:,}") for name, n, total in self._rows()]
            blocks.append(Grid("", ("Territory", "Place", "Armies then"), rows, text_columns=(0,)))
        if self.rivals:
            threats = [
                (r.player, f"{r.reinforcements:,}", percent(r.plan.win)) for r in self.rivals
            ]
            header = ("Rival", "Reinforcements", "Breaks in")
            blocks.append(Grid("", header, threats, text_columns=(0,)))
            player, _, _, plan = self.rivals[0]
            if plan.steps:
                blocks.append("\n".join([f"The best plan for {player}:", *plan._lines()]))
        chance = percent(self.hold, sure=not self.rivals)
        return Report(f"{chance} to keep {self._goal}", [*blocks, self._verdict()], self.assumed)


def coming(position: Position, seat: int) -> int:
    """The reinforcements of a player's next turn, with a set only if they are sure to hold one."""
    game, owners = position.rules.game, position.owners
    total = max(owners.count(seat) // game.territories_per_army, game.least_reinforcements)
    for continent in position.map.continents:
        total += continent.bonus * all(owners[t] == seat for t in continent.territories)
    if position.set_values and position.cards and position.cards[seat] >= _SURE_OF_A_SET:
        total += position.set_values[seat]
    return total


def guard(
    position: PositionLike,
    player: int | str | None = None,
    keep: Region | Iterable[Region] = (),
    place: Count | None = None,
    *,
    reinforcements: Count | None = None,
    effort: float | str = 1.0,
    rules: RulesLike = None,
    map: MapLike = None,
) -> Guard:
    """Where `place` armies give the best chance to `keep` all these territories and continents.

    That is against the rival whose best plan to take any one of them does best, with its coming
    reinforcements put where they hurt most. `reinforcements` replaces that number for every rival.
    Of a continent, what the player holds is kept.

    `position` is anything that `load_position` takes. In a game, `player` is by default whoever
    is to move, or a view's own seat, and `place` the armies that they have still to place.
    `effort` is counted in work, so answers repeat; 1 takes up to about two seconds.
    """
    board = load_position(position, rules=rules, map=map)
    if player is None:
        player = position.me if isinstance(position, View) else board.to_move
    if player is None and board.players:
        raise InputError(f"Say whose armies these are with --player: {listed(board.labels, 'or')}.")
    seat = board.find_player(0 if player is None else player)
    kept, goal = _kept(board, seat, keep)
    if place is None and not (board.reserves and board.reserves[seat]):
        raise InputError("Say how many armies to place, as in --place 5. With 0, none are added.")
    wanted = board.reserves[seat] if place is None else place
    count = read_count(wanted, "The number of armies to place", MOST_ARMIES)
    work = read_amount(effort, "The effort", MOST_EFFORT)
    given = None
    if reinforcements is not None:
        given = read_count(reinforcements, "The number of reinforcements", MOST_ARMIES)
    problems = {}
    for rival in range(len(board.players)):
        if rival != seat and rival in board.owners:
            with suppress(UnreachableError):
                more = coming(board, rival) if given is None else given
                problems[rival] = problem_of(board, rival, kept, True, more)
    placed: Mapping[int, int] = {kept[0]: count}
    rivals, optimal = [], True
    if problems:
        placer = Placer(board, seat, kept, problems, count)
        verdict, optimal = PlacementJudge(placer, work).solve()
        placed = dict(zip(placer.spots, verdict.placed, strict=True))
        for rival, plan in sorted(verdict.plans.items(), key=lambda item: -item[1].win):
            rivals.append(Rival(board.labels[rival], rival, problems[rival].place, plan))
    names = board.map.territories
    return Guard(
        {names[t]: n for t, n in placed.items() if n},
        tuple(names[t] for t in kept),
        tuple(rivals),
        optimal,
        _assumed(board, given),
        board,
        goal,
    )


def _kept(position: Position, seat: int, keep: Region | Iterable[Region]) -> tuple[list[int], str]:
    if not isinstance(keep, Iterable | Territory):
        raise InputError(f"What to keep must be names of territories, not {quote(keep)}.")
    kept: dict[str, Sequence[int]] = {}
    for region in [keep] if isinstance(keep, Region) else keep:
        name, numbers = _named(position, region)
        held = [t for t in numbers if position.owners[t] == seat]
        if not held:
            raise _not_held(position, seat, name, numbers)
        part = f"the {len(held)} of {len(numbers)} territories held in {name}"
        kept[name if len(held) == len(numbers) else part] = held
    if not kept:
        raise InputError("Name a territory or a continent to protect, as in --keep Australia.")
    return sorted({t for held in kept.values() for t in held}), _some([*kept])


def _not_held(position: Position, seat: int, name: str, numbers: Sequence[int]) -> InputError:
    who, owner = position.labels[seat], position.owners[numbers[0]]
    if not any(position.armies[t] for t in numbers):
        return InputError(f"{name} is not in the position, so it takes no part. Add it.")
    holder = "neutral armies" if owner is None else position.labels[owner]
    if len(numbers) > 1:
        return InputError(f"{who} holds nothing in {name}. Name territories that {who} holds.")
    return InputError(f"{name} is held by {holder}, not by {who}. Name one that {who} holds.")


def _assumed(position: Position, given: int | None) -> str:
    if given is not None:
        more = armies(given)
    elif position.cards:
        more = (
            "the armies for its territories and continents (and a set, if it has 5 cards or more)"
        )
    else:
        more = "the armies for its territories and continents, with no cards,"
    notes = [
        position.rules.describe_dice(),
        f"one rival attacks, on the board as it stands, after placing {more} where they hurt most",
        "losing any one kept territory is a failure",
        "neutrals never attack",
    ]
    if 0 in position.armies:
        notes.append("territories left out cannot be crossed and earn nothing")
    return "; ".join(notes) + "."
