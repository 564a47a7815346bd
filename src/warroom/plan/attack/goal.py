"""A goal as it is asked for, and the wins of the game that may be offered beside it."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import combinations, islice
from typing import NamedTuple

from warroom.errors import InputError
from warroom.game import goals
from warroom.game.pieces import Player, Territory
from warroom.game.position import Position
from warroom.game.positions.ways import WayToWin, ways_to_win
from warroom.maps.missions import described, with_names
from warroom.plan.asking import Region, regions, some
from warroom.plan.attack.aims import Aim, Quota, all_of, implies, is_met
from warroom.plan.attack.problem import MOST_ARMIES
from warroom.reading import Count, blaming, quote, read_count
from warroom.show.words import armies, counted, listed

Who = int | str | Player
_MOST_CHOICES = 60
"""Of the ways to choose a mission's other continents, so many of the cheapest are looked at."""


class PlanGoal(NamedTuple):
    aims: tuple[Aim, ...]
    words: str
    wins: tuple["PlanGoal", ...] = ()
    """The ways to win the game that were not asked for. They never stand in for the aims."""
    mission: bool = False
    """Whether it is just the player's mission, or the capitals or the share that win."""
    rivals: tuple[int, ...] = ()
    """For a win by conquest, the seats to eliminate."""
    aims_in: Callable[[Position], tuple[Aim, ...]] | None = None
    """If the aims hang on who holds what, as an elimination's do, those in another position."""

    def afresh(self, position: Position) -> "PlanGoal":
        """The same goal, now that more of the fog has lifted."""
        return self._replace(aims=self.aims_in(position)) if self.aims_in else self

    def to_take(self, position: Position, seat: int) -> set[int]:
        among = {t for aim in self.aims for quota in aim for t in quota.among}
        return {t for t in among if position.owners[t] != seat}


def _land_of(position: Position, seat: int) -> list[int]:
    return [t for t, owner in enumerate(position.owners) if owner == seat]


def _with_continents(position: Position, seat: int, way: WayToWin) -> Iterator[Aim]:
    def cost(land: tuple[int, ...]) -> int:
        foreign = [position.armies[t] for t in land if position.owners[t] != seat]
        return sum([n + 1 if n else MOST_ARMIES for n in foreign])

    continents = position.map.continents
    named = [t for c in way.required for t in continents[c].territories]
    others = [continents[c].territories for c in way.places if c not in way.required]
    choices = combinations(sorted(others, key=cost), way.quota - len(way.required))
    for chosen in islice(choices, _MOST_CHOICES):
        yield (all_of([*named, *[t for land in chosen for t in land]]),)


def _aims(position: Position, seat: int, kind: int, way: WayToWin) -> Iterator[Aim]:
    """A way to win as quotas of territories, which are all that the search knows."""
    if kind == goals.HOLD_CONTINENTS:
        yield from _with_continents(position, seat, way)
    elif kind == goals.DESTROY_TARGET:
        yield (all_of(_land_of(position, way.places[0])),) if way.lacking else ()
    elif kind == goals.HOLD_CAPITALS:
        yield (
            _own_part(position, seat, Quota(way.places, way.quota)),
            _own_part(position, seat, all_of(way.required)),
        )
    else:
        yield (_own_part(position, seat, Quota(way.places, way.quota, way.armies_each)),)


def _own_part(position: Position, seat: int, quota: Quota) -> Quota:
    """What is left to the seat of a quota that counts for its team together."""
    held = position._teammates_land(seat).intersection(quota.among)
    among = tuple([t for t in quota.among if t not in held])
    return Quota(among, max(quota.need - len(held), 0), quota.armies)


def _expect_no_teammate(
    position: Position, seat: int, land: Iterable[int], so: str, argument: str
) -> None:
    if held := position._teammates_land(seat).intersection(land):
        t = min(held)
        name, holder = position.map.territories[t], position.labels[position.owners[t] or 0]
        raise InputError(f"{name} is held by {holder}, a teammate, so {so}.", argument=argument)


def _wins(position: Position, seat: int) -> dict[str, list[Aim]]:
    """The ways to win short of conquest, by their words."""
    ways, wins = ways_to_win(position, seat), dict[str, list[Aim]]()
    aims = {kind: list(_aims(position, seat, kind, way)) for kind, way in ways.items()}
    if mission := position.missions[seat] if position.missions else None:
        text = with_names(described(mission), position.labels).removesuffix(".")
        words = f"meet the mission ({text[0].lower()}{text[1:]})"
        wins[words] = [aim for kind in goals.MISSION_WAYS for aim in aims.get(kind, ())]
    if way := ways.get(goals.HOLD_CAPITALS):
        every = way.quota == len(way.places)
        words = "hold every capital" if every else f"hold {way.quota} capitals"
        wins[words] = aims[goals.HOLD_CAPITALS]
    if way := ways.get(goals.HOLD_SHARE):
        words = f"hold {way.quota:,} territories ({position.rules.game.win_percent}%)"
        wins[words] = aims[goals.HOLD_SHARE]
    team = " as a team" * position._sides.has_teams
    return {words + team: aims for words, aims in wins.items()}


def is_whole(position: Position) -> bool:
    """Whether no territory is left out. Where some are, other players may yet hold them."""
    return position.armies.count(0) == len(position.map.blizzards)


def _winning_aims(seat: int, position: Position) -> tuple[Aim, ...]:
    return tuple([aim for aims in _wins(position, seat).values() for aim in aims])


def _eliminating(victims: Sequence[int], position: Position) -> tuple[Aim, ...]:
    return ((all_of([t for t, owner in enumerate(position.owners) if owner in victims]),),)


def _conquest(position: Position, seat: int) -> Iterator[PlanGoal]:
    rivals = position._rivals(seat)
    if rivals and is_whole(position):
        words = f"eliminate {some([position.labels[rival] for rival in rivals])}"
        aims_in = partial(_eliminating, rivals)
        yield PlanGoal(aims_in(position), words, rivals=rivals, aims_in=aims_in)


def _not_asked(position: Position, seat: int, aims: list[Aim], win: PlanGoal) -> bool:
    """Whether a win is still to be had, and is not the very thing that the aims ask for."""

    def within(these: Iterable[Aim], those: Sequence[Aim]) -> bool:
        return all(
            aim in those or any(implies(position, seat, aim, other) for other in those)
            for aim in these
        )

    same = within(aims, win.aims) and within(win.aims, aims)
    return not same and not is_met(position, seat, win.aims)


def _several(given: object) -> list[Who]:
    if isinstance(given, str) or not isinstance(given, Iterable):
        return [] if given is None else [given]  # type: ignore[list-item]
    return list(given)


def _to_eliminate(position: Position, seat: int, given: object) -> dict[int, str]:
    with blaming(argument="eliminate"):
        names = {n: position.labels[n] for n in map(position.find_player, _several(given))}
        for victim, name in names.items():
            if victim == seat:
                raise InputError(f"{name} cannot eliminate themselves. Name another.")
            if not position._sides.is_enemy(seat, victim):
                raise InputError(f"{name} is a teammate of {position.labels[seat]}. Name an enemy.")
            if victim not in position.owners:
                raise InputError(f"{name} holds no territory, so is already out.")
    return names


def _to_leave(position: Position, given: object) -> dict[int, int]:
    found: dict[int, int] = {}
    with blaming(argument="leave"):
        if not isinstance(given, Mapping | None):
            raise InputError(
                f"Armies to leave go by name, as in {{'Siam': 3}}, not {quote(given)}."
            )
        for name, count in (given or {}).items():
            t = position.map.find(name.name if isinstance(name, Territory) else name)
            least = read_count(count, "The number of armies to leave", MOST_ARMIES, least=1)
            if found.setdefault(t, least) != least:
                raise InputError(f"{position.map.territories[t]} has two numbers. Keep one.")
    return found


def read_goal(
    position: Position,
    seat: int,
    *,
    take: Region | Iterable[Region],
    eliminate: Who | Iterable[Who] | None,
    breaking: Region | Iterable[Region],
    territories: Count | None,
    mission: bool,
    leave: Mapping[str, Count] | None,
) -> PlanGoal:
    """The arguments are those of `plan_attack`, and their goals add up."""
    wanted, victims = regions(position, take, "take"), _to_eliminate(position, seat, eliminate)
    named, quotas = [t for _, numbers in wanted for t in numbers], list[Quota]()
    _expect_no_teammate(position, seat, named, "it cannot be attacked", "take")
    words = [f"take {some([*dict(wanted)])}"] if wanted else []
    words += [f"eliminate {some([*victims.values()])}"] if victims else []
    if broken := dict(regions(position, breaking, "breaking", "break")):
        for name, numbers in broken.items():
            _expect_no_teammate(position, seat, numbers, f"no enemy holds {name}", "breaking")
        quotas += [Quota(tuple(numbers), 1) for numbers in broken.values()]
        words.append(f"break {some([*broken])}")
    if territories is not None:
        most = len(position.owners) - len(position.map.blizzards)
        count = read_count(
            territories, "The number of territories", most, 1, argument="territories"
        )
        teammates = position._teammates_land(seat)
        among = tuple([t for t in range(len(position.owners)) if t not in teammates])
        if teammates and count > most - len(teammates):
            message = f"Teammates hold {len(teammates):,} of the {most:,} territories. Name fewer."
            raise InputError(message, argument="territories")
        quotas.append(Quota(among, count))
        words.append(f"hold {counted(count, 'territory', 'territories')}")
    wins = _wins(position, seat)
    won = [aim for aims in wins.values() for aim in aims]
    if not isinstance(mission, bool):
        message = f"Mission is True or False, not {quote(mission)}. Its words go to load_position."
        raise InputError(message, argument="mission")
    if mission and not won:
        raise _no_mission(position, seat)
    words += [listed(wins, "or")] if mission else []
    if left := _to_leave(position, leave):
        _expect_no_teammate(position, seat, left, "a plan leaves no armies there", "leave")
        quotas += [Quota((t,), 1, count) for t, count in left.items()]
        places = [f"{armies(n)} on {position.map.territories[t]}" for t, n in left.items()]
        words.append(f"leave {some(places)}")
    if not words:
        message = (
            "Name a goal, such as a territory or a continent to take, or a player to eliminate."
        )
        raise InputError(message, argument="take")

    def aims_in(board: Position) -> tuple[Aim, ...]:
        land = [*named, *[t for victim in victims for t in _land_of(board, victim)]]
        asked = (*[all_of(land)] * bool(land), *quotas)
        return tuple([(*asked, *aim) for aim in winning(board)]) if mission else (asked,)

    winning = partial(_winning_aims, seat)
    aims = list(aims_in(position))
    quick = [PlanGoal(tuple(won), listed(wins, "or"), mission=True, aims_in=winning)] if won else []
    others = [
        w for w in (*quick, *_conquest(position, seat)) if _not_asked(position, seat, aims, w)
    ]
    only_mission = mission and not (quotas or named or victims)
    goal = PlanGoal(tuple(aims), listed(words), tuple(others), only_mission)
    return goal._replace(aims_in=aims_in) if victims or mission else goal


def _no_mission(position: Position, seat: int) -> InputError:
    if position.rules.game.has_missions:
        why = f"The mission of {position.labels[seat]} is not known. Say what it is."
    else:
        why = (
            f"The rules {position.rules.name} have no missions, and no other goal short of "
            "conquest. Add a preset such as missions, or name another goal."
        )
    return InputError(why, argument="missions")
