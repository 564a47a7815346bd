"""Where reinforcements best protect some territories."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from warroom.errors import InputError
from warroom.game import scoring
from warroom.game.position import Position
from warroom.game.positions.loading import PositionLike, load_position
from warroom.game.positions.telling import assumptions
from warroom.maps.loading import MapLike
from warroom.plan.asking import (
    MOST_EFFORT,
    Region,
    asker,
    check_no_missiles,
    dice_caveats,
    regions,
    some,
)
from warroom.plan.attack.problem import MOST_ARMIES, UnreachableError, problem_of
from warroom.plan.guard.judging import PlacementJudge
from warroom.plan.guard.placing import Placer
from warroom.plan.guard.result import Guard, Rival
from warroom.reading import Count, read_amount, read_count
from warroom.rules.loading import RulesLike
from warroom.show.words import armies


def coming(position: Position, seat: int) -> int:
    """The reinforcements of a player's next turn, with a set only if they are sure to hold one."""
    income, game = position.income(seat), position.rules.game
    if not position.cards or position.cards[seat] < scoring.SURE_OF_A_SET:
        return income
    usual = scoring.set_value(game, position.sets_traded[seat] if position.sets_traded else 0)
    return income + (position.set_values[seat] if position.set_values else usual)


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
    """Return the `Guard` whose `place` armies give the best chance to `keep` all these regions.

    The chance is against the rival whose best plan to take any one of them does best, with its
    coming reinforcements put where they hurt most. `reinforcements` replaces that number for every
    rival. Of a continent, what the player holds is kept.

    `position` is anything that `load_position` takes, with its `rules` and `map`. `player` is by
    default a view's own seat, or whoever is to move, and `place` the armies that they have still to
    place. `effort` is counted in work, so answers repeat; 1 takes up to about two seconds.

    Raises `InputError` if the player holds nothing of a region, and `LimitError` as `plan_attack`.
    """
    board = load_position(position, rules=rules, map=map)
    check_no_missiles(board)
    seat = asker(position, board, player)
    kept, goal = _kept(board, seat, keep)
    if place is None and not (board.reserves and board.reserves[seat]):
        raise InputError("Say how many armies to place, which may be 0.", argument="place")
    wanted = board.reserves[seat] if place is None else place
    count = read_count(wanted, "The number of armies to place", MOST_ARMIES, argument="place")
    work = read_amount(effort, "The effort", MOST_EFFORT, argument="effort")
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
        # From here on the cards play no part, and each placement is quicker to make without them.
        land = replace(board, cards=(), hands=(), discards=())
        placer = Placer(land, seat, kept, problems, count)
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
    kept: dict[str, Sequence[int]] = {}
    for name, numbers in regions(position, keep, "keep"):
        held = [t for t in numbers if position.owners[t] == seat]
        if not held:
            raise InputError(_not_held(position, seat, name, numbers), argument="keep")
        part = f"the {len(held)} of {len(numbers)} territories held in {name}"
        kept[name if len(held) == len(numbers) else part] = held
    if not kept:
        raise InputError("Name a territory or a continent to protect.", argument="keep")
    return sorted({t for held in kept.values() for t in held}), some([*kept])


def _not_held(position: Position, seat: int, name: str, numbers: Sequence[int]) -> str:
    who, owner = position.labels[seat], position.owners[numbers[0]]
    if numbers[0] in position.map.blizzards:
        return f"{name} has a blizzard, so nobody holds it."
    if not any(position.armies[t] for t in numbers):
        return f"{name} is not in the position, so it takes no part. Add it."
    holder = "neutral armies" if owner is None else position.labels[owner]
    if len(numbers) > 1:
        return f"{who} holds nothing in {name}. Name territories that {who} holds."
    return f"{name} is held by {holder}, not by {who}. Name one that {who} holds."


def _assumed(position: Position, given: int | None) -> str:
    more = "the armies for its territories and continents" if given is None else armies(given)
    cards = "nobody trades cards"
    if given is None and any(position.cards):
        kind = "the best kind of set" if position.rules.game.fixed_values else "one set"
        cards = f"only a rival with {scoring.SURE_OF_A_SET} cards or more trades, for {kind}"
    notes = [
        position.rules.describe_dice(),
        *assumptions(position),
        f"one rival attacks, on the board as it stands, after placing {more} where they hurt most",
        cards,
        "losing any one kept territory is a failure",
        "neutrals never attack",
    ]
    if position.armies.count(0) > len(position.map.blizzards):
        notes.append("territories left out cannot be crossed and earn nothing")
    return "; ".join(notes) + "." + dice_caveats(position)
