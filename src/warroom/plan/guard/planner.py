"""Where reinforcements best protect some territories."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from warroom.errors import InputError
from warroom.formats.loading import PositionLike, load_position
from warroom.game.moves import Fortify
from warroom.game.position import Position
from warroom.game.positions.telling import assumptions
from warroom.maps.loading import MapLike
from warroom.plan.asking import (
    MOST_EFFORT,
    Region,
    asker,
    check_no_missiles,
    regions,
    some,
)
from warroom.plan.attack.card_states import card_state_of, trade_choices
from warroom.plan.attack.problem import MOST_ARMIES
from warroom.plan.fills import filled, in_clear, known_to, unseen
from warroom.plan.guard.fortifying import Fortifying
from warroom.plan.guard.hands import MOST_HUNTER_CARDS, MOST_PREY_TERRITORIES, MOST_WEIGHED
from warroom.plan.guard.in_fog import Attacks, Held
from warroom.plan.guard.judging import BestReplies, PlacementJudge
from warroom.plan.guard.marching import MarchingPlacer
from warroom.plan.guard.placing import Placer
from warroom.plan.guard.replies import RivalAttack
from warroom.plan.guard.result import Guard, rival_of
from warroom.plan.guard.standoff import Standoff
from warroom.reading import Count, read_amount, read_count
from warroom.rules.loading import RulesLike
from warroom.show.words import armies, listed

_SHARE = 0.35
"""Of the work on the placement alone, the share for forecasts and challengers that fortify."""
_FILLS, _LEAST_FILLS, _OTHER_PLACEMENTS, _SHARE_IN_FOG = 36, 12, 2, 0.08


class _Found(NamedTuple):
    placed: Mapping[int, int]
    moves: Sequence[tuple[int, int, int]]
    """The source, the target and the armies of each fortifying move."""
    replies: dict[int, RivalAttack]
    optimal: bool
    held: Held | None = None
    """Set in fog."""

    @property
    def change(self) -> dict[int, int]:
        """What each territory gains or loses in all."""
        change = Counter(self.placed)
        for source, target, count in self.moves:
            change.update({source: -count, target: count})
        return {t: count for t, count in change.items() if count}


def guard(
    position: PositionLike,
    player: int | str | None = None,
    keep: Region | Iterable[Region] = (),
    place: Count | None = None,
    *,
    survive: bool = False,
    fortify: bool = False,
    reinforcements: Count | None = None,
    effort: float | str = 1.0,
    rules: RulesLike = None,
    map: MapLike = None,
) -> Guard:
    """Return the `Guard` whose `place` armies give the best chance to `keep` all these regions.

    With `survive` and nothing to keep, it is the chance of not being eliminated. Of a continent,
    what the player holds is kept. With `fortify`, the player also makes the fortifying moves that
    the rules allow, if they raise the chance.

    The chance is against the rival whose best plan does best, with its coming reinforcements put
    where they hurt most. Those are its income, or `reinforcements` in place of every rival's, and
    the sets that its unseen cards may hold, each at its chance.

    `position` is anything that `load_position` takes, with its `rules` and `map`. `player` is by
    default a view's own seat, or whoever is to move, and `place` the armies that they have still to
    place. `effort` is counted in work, so answers repeat; 1 takes up to a few seconds.

    In fog the chance is a mean over what the fog may hide, against rivals who see the whole board.

    Raises `InputError` if the player holds nothing of a region, and `LimitError` as `plan_attack`.
    """
    board = load_position(position, rules=rules, map=map)
    check_no_missiles(board)
    seat = asker(position, board, player)
    board = known_to(board, seat)
    kept, goal = _kept(board, seat, keep)
    any_one = bool(kept)  # whoever keeps a territory survives too
    goal = " and ".join(["survive"] * bool(survive) + [f"keep {goal}"] * any_one)
    if not goal:
        message = "Name a territory or a continent to protect, or ask to survive."
        raise InputError(message, argument="keep")
    kept = kept or [t for t, owner in enumerate(board.owners) if owner == seat]
    if not kept:
        message = f"{board.labels[seat]} holds no territory, so is already out."
        raise InputError(message, argument="player")
    if place is None and not (board.reserves and board.reserves[seat]):
        raise InputError(
            "Say how many armies to place, which may be 0. "
            f"At the start of a turn, the income would be {board.income(seat):,}.",
            argument="place",
        )
    wanted = board.reserves[seat] if place is None else place
    count = read_count(wanted, "The number of armies to place", MOST_ARMIES, argument="place")
    work = read_amount(effort, "The effort", MOST_EFFORT, argument="effort")
    given = None
    if reinforcements is not None:
        given = read_count(reinforcements, "The number of reinforcements", MOST_ARMIES)
    rivals = list(board._rivals(seat))

    def standoff_on(known: Position, to_place: int) -> Standoff:
        incomes = {r: known.income(r) if given is None else given for r in known._rivals(seat)}
        return Standoff(known, seat, kept, any_one, incomes, to_place)

    def search(known: Position, share: float = 1.0) -> _Found:
        return _searched(standoff_on(known, count), work * share, known if fortify else None)

    found = _in_fog(board, search, standoff_on, work) if unseen(board) else search(in_clear(board))
    replies = sorted(found.replies.items(), key=lambda item: -item[1].win)
    names = board.map.territories
    return Guard(
        {names[t]: n for t, n in found.placed.items() if n},
        tuple(names[t] for t in kept if any_one),
        tuple(rival_of(board.labels[rival], rival, reply) for rival, reply in replies),
        found.optimal,
        _assumed(board, seat, given, any_one),
        board,
        goal,
        bool(survive),
        _unknown_cards(board, sorted(found.replies) or rivals),
        tuple(reply for _, reply in replies),
        _own_sets(board, seat, count) if replies else "",
        tuple(Fortify(names[source], names[target], n) for source, target, n in found.moves),
        bool(fortify),
        found.held,
    )


def _searched(standoff: Standoff, effort: float, to_fortify: Position | None) -> _Found:
    if not standoff.problems:
        return _Found({standoff.kept[0]: standoff.armies}, [], {}, True)
    judge = PlacementJudge(Placer(standoff), effort)
    best, optimal = judge.solve()
    found = _Found(dict(zip(standoff.spots, best.placed, strict=True)), [], best.replies, optimal)
    if to_fortify is None:
        return found
    return _fortified(found, judge, Fortifying(to_fortify, standoff.player))


def _in_fog(
    board: Position,
    search: Callable[[Position, float], _Found],
    standoff_on: Callable[[Position, int], Standoff],
    effort: float,
) -> _Found:
    """Of the placements for the best guess and for a few fills, the one that holds best on average.

    It is priced on other fills than those that chose it, so that its luck there does not count.
    """
    count = max(round(_FILLS * effort**0.5), _LEAST_FILLS)
    fills = [filled(board, seed) for seed in range(count + count // 3)]
    boards = [in_clear(board), *fills[count : count + _OTHER_PLACEMENTS]]
    searched = [search(known, _SHARE_IN_FOG) for known in boards]
    first, *others = {frozenset(found.change.items()): found for found in searched}.values()

    def holds(found: _Found) -> float:
        return Attacks(fills[count:], found.change, standoff_on).held().chance

    best = max(first, *others, key=holds) if others else first
    attacks = Attacks(fills[:count], best.change, standoff_on)
    return best._replace(replies=attacks.replies(), optimal=False, held=attacks.held())


def _fortified(plain: _Found, judge: PlacementJudge, fortifying: Fortifying) -> _Found:
    """A search that may fortify too. It starts from the `plain` answer, so it is never worse."""
    old, spots = judge.standoff, fortifying.spots
    start = BestReplies(tuple([plain.placed.get(t, 0) for t in spots]), plain.replies)
    if not fortifying.most_moved or not start.win:
        return plain
    standoff = Standoff(
        old.with_cards,
        old.player,
        old.kept,
        old.any_one,
        old.incomes,
        old.armies,
        fortifying.most_moved,
    )
    placer = MarchingPlacer(standoff, fortifying, start.placed)
    second = PlacementJudge(placer, judge.effort, foresight=_SHARE)
    best, optimal = second.improve(start, _SHARE * judge.spent)
    if best.win >= start.win:
        return plain._replace(optimal=optimal and best is start)
    orders = fortifying.tidied(placer.orders[best.placed])
    moves = [(spots[source], spots[target], n) for source, target, n in orders.moves]
    return _Found(dict(zip(spots, orders.placed, strict=True)), moves, best.replies, optimal)


def _own_sets(position: Position, seat: int, place: int) -> str:
    """How to count the player's own sets, which a guard does not trade."""
    rules = position.rules.game
    if rules.cards == "none" or not position.hands or position.placing:
        return ""
    if position.to_move == seat and position.phase not in (None, "reinforce"):
        return ""
    richest = trade_choices(rules, card_state_of(position, seat), frozenset(), True)[0]
    if not richest.sets:
        return ""
    then = (
        ""
        if rules.fixed_values or rules.set_count != "shared"
        else (f", and the next set worth {richest.after.worth:,}")
    )
    return (
        f"This leaves out your own set{'s' * (len(richest.sets) > 1)}, worth {richest.armies:,}. "
        f"To trade, take those cards out of your hand and ask again with "
        f"{place + richest.armies:,} to place{then}."
    )


def _kept(position: Position, seat: int, keep: Region | Iterable[Region]) -> tuple[list[int], str]:
    kept: dict[str, Sequence[int]] = {}
    for name, numbers in regions(position, keep, "keep"):
        held = [t for t in numbers if position.owners[t] == seat]
        if not held:
            raise InputError(_not_held(position, seat, name, numbers), argument="keep")
        part = f"the {len(held)} of {len(numbers)} territories held in {name}"
        kept[name if len(held) == len(numbers) else part] = held
    return sorted({t for held in kept.values() for t in held}), some([*kept]) if kept else ""


def _not_held(position: Position, seat: int, name: str, numbers: Sequence[int]) -> str:
    who, owner = position.labels[seat], position.owners[numbers[0]]
    if numbers[0] in position.map.blizzards:
        return f"{name} has a blizzard, so nobody holds it."
    if not any(position.armies[t] for t in numbers):
        return f"{name} is not in the position, so it takes no part. Add it."
    if len(numbers) == 1 and numbers[0] in position.hidden_owners:
        return f"{name} is not held by {who}. Name one that {who} holds."
    holder = "neutral armies" if owner is None else position.labels[owner]
    if len(numbers) > 1:
        return f"{who} holds nothing in {name}. Name territories that {who} holds."
    return f"{name} is held by {holder}, not by {who}. Name one that {who} holds."


def _unknown_cards(position: Position, rivals: Sequence[int]) -> str:
    """A warning for the rivals whose cards are not given. A game's own position knows them all."""
    cards = position.cards
    silent = [r for r in rivals if not cards or not (cards[r] or position.phase or position.turn)]
    if position.rules.game.cards == "none" or not silent:
        return ""
    who = listed([position.labels[rival] for rival in silent], "or")
    return f"No cards are given for {who}, so this assumes none. A set could change it greatly."


def _cards(position: Position, seat: int) -> list[str]:
    rules = position.rules.game
    is_enemy = position._sides.is_enemy
    held = {n: cards for n, cards in enumerate(position.cards) if cards and is_enemy(seat, n)}
    if sum(held.values()) < 3 or rules.cards == "none":
        return ["nobody trades cards"]
    notes = ["a rival's cards are any of those unseen, and it trades every set that helps"]
    if not rules.fixed_values and not position.set_values:
        notes.append(f"the next set brings {card_state_of(position, min(held)).worth:,}")
    if max(held.values()) > MOST_WEIGHED:
        notes.append(f"past {MOST_WEIGHED} cards, each three are a set of the best kind")
    if len(set(position.owners) - {None}) > 2:
        notes.append(
            f"with up to {MOST_HUNTER_CARDS} cards, it may first eliminate a player of up to "
            f"{MOST_PREY_TERRITORIES} territories for theirs"
        )
    left_out = " and the bonus for a pictured territory" if rules.pictured_bonus else ""
    return [*notes, f"your own sets{left_out} are left out"]


def _assumed(position: Position, seat: int, given: int | None, any_one: bool) -> str:
    more = "the armies for its territories and continents" if given is None else armies(given)
    notes = [
        position.rules.describe_dice(),
        *assumptions(position),
        f"one rival attacks, on the board as it stands, after placing {more} where they hurt most",
        *_cards(position, seat),
        "losing any one kept territory is a failure" if any_one else "one territory left is enough",
        "neutrals never attack",
    ]
    if position._sides.has_teams:
        notes.append("teammates never attack, and nobody is reinforced by one")
    if unseen(position):
        notes.append("the rival sees through the fog")
    if position.armies.count(0) > len(position.map.blizzards):
        notes.append("territories left out cannot be crossed and earn nothing")
    return "; ".join(notes) + "."
